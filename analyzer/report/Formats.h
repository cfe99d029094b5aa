//===- Formats.h - The writer of each format, behind render() -------------===//

#pragma once

#include "analyzer/report/Page.h"
#include "analyzer/report/Report.h"

namespace offload::report {

/// The page for How.As, which is text or Markdown.
std::unique_ptr<Page> pageFor(const Options &How, const Sources &Files, llvm::raw_ostream &OS);

/// The report that is read from top to bottom, as text or Markdown.
llvm::Error writeNarrative(const result::Result &R, const Options &How, Page &To);
void writeHtml(const result::Result &R, const result::Variants &Others, llvm::raw_ostream &OS);
void writeCsv(const result::Result &R, llvm::raw_ostream &OS);

/// These two hold \p Findings, which are some of \p R's.
void writeSarif(const result::Result &R, llvm::ArrayRef<const result::Finding *> Findings,
                llvm::raw_ostream &OS);
void writeCodeQuality(const result::Result &R, llvm::ArrayRef<const result::Finding *> Findings,
                      llvm::raw_ostream &OS);

} // namespace offload::report
