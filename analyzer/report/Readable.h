//===- Readable.h - Shortening what the analysis says, for a reader -------===//
//
// A result is complete: it has every place of a repeated reason, and formulas
// of any length. A report for people shows the source's own names, and few.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/symbolic/Location.h"

#include "llvm/ADT/ArrayRef.h"

namespace offload::report {

/// Spells the made-up count trips_12 as trips(line 12), which --param takes too.
std::string withLinesOfTrips(llvm::StringRef Text);

/// \p Text with the lines of its trips, and without long subscripts, long lists of names and the
/// made-up name of an object under construction. A sentence that asks for a --param keeps its
/// names whole.
std::string readable(llvm::StringRef Text);

/// "start[n + 1]" gives "start[]".
std::string withoutSubscripts(llvm::StringRef Text);

/// "a, b, c and 9 more".
std::string listedInShort(std::vector<std::string> Items);

/// Map clauses on one line; if that would be long, with the first arrays' names only.
std::string clausesInShort(llvm::ArrayRef<std::string> Clauses);

/// Remarks that differ only in their place or in one name become the first of them, which then
/// says what the others add.
std::vector<Remark> foldRepeats(llvm::ArrayRef<Remark> Remarks);

} // namespace offload::report
