#pragma once

#include <string>

#include "core/audit/audit.hpp"

namespace permlens {

/// A PNG of what each row may know, what was tested, and where a row moved. It counts from 0.
std::string audit_picture(const AuditReport& report);

}  // namespace permlens
