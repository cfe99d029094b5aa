//===- ReportCommand.h - The subcommands that read saved results ----------===//

#pragma once

#include "analyzer/driver/Output.h"
#include "analyzer/report/Compare.h"

namespace offload::driver {

/// `report SAVED`. The path "-" is standard input.
llvm::Error runReport(llvm::StringRef Saved, const OutputOptions &Output);

/// `compare BEFORE AFTER`. Returns whether there is a regression.
llvm::Expected<bool> runCompare(llvm::StringRef Before, llvm::StringRef After,
                                const report::CompareOptions &How, const OutputOptions &Output);

/// Writes what changed between two detached results. Returns whether there is a regression.
llvm::Expected<bool> writeComparison(const result::Result &Before, const result::Result &After,
                                     const report::CompareOptions &How, const OutputOptions &Output,
                                     report::Format Default);

} // namespace offload::driver
