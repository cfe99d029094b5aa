//===- Output.h - Writing a report to a file or to standard output --------===//

#pragma once

#include "analyzer/driver/Options.h"
#include "analyzer/report/Compare.h"

namespace offload::driver {

/// The format is --format's, else the one that -o's extension names, else \p Default. Call this
/// before long work too, so that a misspelt format is refused at once.
llvm::Expected<report::Options> reportOptions(const Options &Asked,
                                              report::Format Default = report::Format::Text);

/// A slip such as `-o src/*.cpp` must not cost the user a file that we read.
/// \p Found are inputs that the command line does not name.
llvm::Error checkOutputsAreNoInputs(const Options &Asked, llvm::ArrayRef<std::string> Found = {});

/// Whether \p Path is empty, "-", or a name of what standard output goes to, such as /dev/stdout.
bool isStandardOutput(llvm::StringRef Path);

/// To the file \p Path, or to standard output. A failed write leaves the old file whole.
llvm::Error writeOutput(llvm::StringRef Path,
                        llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Write);

/// As writeOutput, for what is ready to be written.
llvm::Error writeBytes(llvm::StringRef Path, llvm::StringRef Bytes);

/// Reports a fresh analysis: finishes \p R, detaches it from this machine and renders it.
llvm::Error writeReport(result::Result R, result::Variants Others, const Options &Asked);

/// Writes \p Changes. Under `--fail-on regression`, the status is FailOn for a regression, and
/// BadInput if a file that failed on one side could hide one.
llvm::Expected<ExitStatus> writeComparison(const report::Comparison &Changes, const Options &Asked,
                                           report::Format Default);

} // namespace offload::driver
