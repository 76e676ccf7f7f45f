#include "tests/support/support.hpp"

TEST_CASE("a write that fails or is killed halfway leaves the earlier file whole") {
  const std::string name = GENERATE("lecture.permlens", "figure.svg");
  const TemporaryFolder folder;
  REQUIRE(cli({"export", "--length", "3", "-o", folder / name}).status == 0);
  const std::string earlier = contents(folder / name);
  // A limit on file sizes stands in for a full disk. Unless it is ignored, its signal kills.
  const auto export_with = [&](const std::string& preparation) {
    return run_program({"sh", "-c", preparation + "ulimit -c 0; ulimit -f 1; exec \"$@\"", "sh",
                        own_program(), "export", "--force", "-o", folder / name});
  };
  const Outcome full = export_with("trap '' XFSZ; ");
  CHECK(full.status == 2);
  CHECK_HAS(full.err, "earlier file is unchanged");
  CHECK(export_with("").status == -1);
  permissions(Path(folder / name), std::filesystem::perms::owner_read);
  CHECK_HAS(cli({"export", "--force", "-o", folder / name}).err, "read-only");
  CHECK((contents(folder / name) == earlier));
}
