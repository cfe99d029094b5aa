//===- Output.h - Writing a report to a file or to standard output --------===//

#pragma once

#include "analyzer/report/Report.h"

namespace offload::driver {

struct OutputOptions {
  std::string Path;                   ///< Empty or "-" for standard output.
  std::optional<report::Format> As;   ///< Else by Path's extension, else the command's default.
  std::optional<bool> Colour;         ///< Else on a terminal, unless NO_COLOR is set.
  std::optional<std::string> Explain; ///< These three as in report::Options.
  bool Stats = false;
  bool All = false;

  report::Options resolve(report::Format Default) const;
};

/// A failed write leaves the old file whole.
llvm::Error writeOutput(llvm::StringRef Path,
                        llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Write);

/// Reports a fresh analysis: finishes \p R, detaches it from this machine and renders it.
llvm::Error writeReport(result::Result R, const OutputOptions &Output);

} // namespace offload::driver
