<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-permlens">
    <comment>permlens document</comment>
    <sub-class-of type="application/json"/>
    <icon name="permlens"/>
    <glob pattern="*.permlens"/>
  </mime-type>
</mime-info>
