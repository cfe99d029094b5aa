//===- ReportCommand.h - The subcommands that read saved results ----------===//

#pragma once

#include "analyzer/driver/Options.h"
#include "analyzer/report/Compare.h"

namespace offload::driver {

/// `report SAVED`. The path "-" is standard input.
llvm::Expected<ExitStatus> runReport(const Options &Asked);

/// `compare BEFORE AFTER`.
llvm::Expected<ExitStatus> runCompare(const Options &Asked,
                                      const report::CompareOptions &Thresholds = {});

} // namespace offload::driver
