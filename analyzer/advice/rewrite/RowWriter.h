//===- RowWriter.h - The directives for a table and its rows --------------===//

#pragma once

#include "analyzer/advice/rewrite/Locals.h"

namespace offload::advice::rewrite {

/// Writes for a section that means its rows. Its locals are declared at \p At, and keep their
/// values until the last of these lines.
class RowWriter {
public:
  /// \p If is the clause that ends each directive, or empty.
  RowWriter(const placement::Section &Part, Locals &Names, Locals::Place &At, std::string If);

  Lines enter(bool To) const;
  Lines exit(bool From) const;
  /// \p Way is "to" or "from".
  Lines update(llvm::StringRef Way) const;

private:
  /// \p Directive for each row of the last level, with \p Before and \p After for each table. Each
  /// is the text up to the section.
  Lines forEachRow(const std::string &Directive, const std::string &Before,
                   const std::string &After, size_t Level = 0, const std::string &Table = "") const;

  const placement::Section &Part;
  const std::string If;
  std::string Name, Row; ///< Row is the block of contiguous rows, or a local for one vector's.
  Lines Counts, Indexes;
};

/// The type through which a kernel reaches the elements of a vector of vectors, or a table's own.
std::string typeOnDevice(const ir::Named &Array);

/// Declares at \p At the table of the device's addresses of the rows of \p Part, which then stands
/// for the array there. Gives it as a clause names it.
std::string writeRowTable(const placement::Section &Part, const std::string &If,
                          const ir::SourceFunction &Fn, Locals &Names, Locals::Place &At,
                          Patches &Files);

} // namespace offload::advice::rewrite
