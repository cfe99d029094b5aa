//===- Totals.h - A plan as the report's data -----------------------------===//

#pragma once

#include "analyzer/advice/plan/Layout.h"

namespace offload::advice::plan {

/// The times, bytes, launches and scopes of \p Whole with the loops \p Moved laid out so.
result::Plan addUp(Program &Whole, const Marks &Moved, llvm::ArrayRef<FunctionLayout> Functions);

void listMoves(const Program &Whole, const Marks &Moved,
               llvm::function_ref<std::string(const ir::RegionMark &)> IdOf, result::Plan &Into);

/// The loops that are left on the host, without their ids. \p Crowded would move on a larger
/// device.
llvm::MapVector<const ir::RegionMark *, result::Plan::Stay>
listStays(const Program &Whole, const Marks &Moved, const Marks &Crowded);

/// Whether \p Left takes enough of the program's time to be worth a line.
bool matters(const result::Plan::Stay &Left, const result::Plan &Plan);

/// "to", "from", "tofrom" or "alloc".
llvm::StringRef mapType(const DataScope &Scope);

} // namespace offload::advice::plan
