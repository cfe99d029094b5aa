//===- RowWriter.h - The directives for a table and its rows --------------===//

#pragma once

#include "analyzer/advice/rewrite/Locals.h"

namespace offload::advice::rewrite {

/// The lines before and after the statements of a scope.
struct ScopeLines {
  Lines Enter, Exit;
};

/// For those of \p Together that mean the rows of a table. Their locals are declared at \p At, and
/// keep their values until the last line. \p If is the clause that ends each directive, or empty.
ScopeLines mapRows(llvm::ArrayRef<const placement::DataClause *> Together, const std::string &If,
                   Locals &Names, Locals::Place &At);
/// Likewise for the updates that go the \p Way given.
Lines updateRows(llvm::ArrayRef<const placement::DataClause *> Together,
                 bool placement::DataClause::*Way, const std::string &If, Locals &Names,
                 Locals::Place &At);

/// The type through which a kernel reaches the elements of a vector of vectors, or a table's own.
std::string typeOnDevice(const ir::Named &Array);

/// Declares at \p At the table of the device's addresses of the rows of \p Part, which then stands
/// for the array there. Gives it as a clause names it.
std::string writeRowTable(const placement::Section &Part, const std::string &If,
                          const ir::SourceFunction &Fn, Locals &Names, Locals::Place &At,
                          Patches &Files);

} // namespace offload::advice::rewrite
