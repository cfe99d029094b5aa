//===- Report.h - Rendering a result in any format ------------------------===//

#pragma once

#include "analyzer/result/Variants.h"

#include "llvm/Support/Error.h"

namespace offload::report {

enum class Format : uint8_t { Text, Json, Html, Sarif, Markdown, Csv, CodeQuality };

/// By the name that --format takes, in any letter case.
llvm::Expected<Format> parseFormat(llvm::StringRef Name);
/// By the extension of \p Path, if it has one of ours.
std::optional<Format> formatOfPath(llvm::StringRef Path);

struct Options {
  Format As = Format::Text;
  bool Colour = false;
  /// Text: show the working of the regions that this names, by id, function or FILE:LINE.
  /// Empty names the region that matters most.
  std::optional<std::string> Explain;
  bool Stats = false; ///< Text: rank the reasons for unknown figures.
  bool All = false;   ///< Text and Markdown: fold no region away.

  /// Whether a large program is told by its plan and findings, with no figure of any region.
  bool mayBeBrief() const {
    return (As == Format::Text || As == Format::Markdown) && !Explain && !Stats && !All;
  }
};

/// Fails, before it writes anything, only if Explain names no region. HTML and JSON also hold
/// \p Others.
llvm::Error render(const result::Result &R, const Options &How, llvm::raw_ostream &OS,
                   const result::Variants &Others = {});

} // namespace offload::report
