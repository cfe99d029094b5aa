//===- Wording.h - Figures and verdicts in the user's terms ---------------===//

#pragma once

#include "analyzer/report/Page.h"
#include "analyzer/report/Units.h"
#include "analyzer/result/Verdict.h"

namespace offload::report {

/// "84 bytes", "at most 4.0 MB", "4*n bytes" or "unknown". In place of a long formula, "depends on
/// n and m".
Phrase bytesOf(const result::Figure &F);
/// "1,000", "at most steps" or "unknown".
Phrase countOf(const result::Figure &F);
/// "80 bytes in, 4 bytes out, 84 bytes in all".
std::string transferOf(const result::Figure &Inward, const result::Figure &Out);

/// The formula behind a number, if it has sizes and is no longer than \p Most.
std::string formulaOf(const result::Figure &F, size_t Most);

/// "dot<T = float>".
std::string functionOf(llvm::StringRef Name, llvm::StringRef Instantiation);
/// "loop in 'dot'", "target region in 'main'".
std::string subjectOf(const result::Region &R);

/// A few words for a table: "worth it".
Phrase labelOf(result::Verdict Judgement);
/// "DRAM bandwidth".
llvm::StringRef labelOf(result::Limit Limit);
/// "3.1x faster", "2,700x slower".
std::string comparedTo(double Speedup);
/// "--param n=N --param 'row[n]=N'".
std::string paramsFor(llvm::ArrayRef<std::string> Sizes);

/// "costs 4*n bytes per launch: 4.0 MB, about 170 us", or nothing.
std::string costOf(const result::Finding &Found);
/// Its notes, its cost and the title of its fix.
std::vector<Phrase> notesOf(const result::Finding &Found);

/// "a", "a and b", "a, b and c".
std::string listed(llvm::ArrayRef<std::string> Items);

} // namespace offload::report
