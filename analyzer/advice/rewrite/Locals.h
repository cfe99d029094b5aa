//===- Locals.h - The locals that a port declares in one function ---------===//

#pragma once

#include "analyzer/advice/rewrite/Notation.h"
#include "analyzer/advice/rewrite/Patches.h"

namespace offload::advice::rewrite {

/// A directive names only plain variables, so members, references and containers get a local.
class Locals {
public:
  Locals(ir::Syntax &Source, Patches &Files, llvm::StringRef File)
      : Source(Source), Files(Files), File(File) {}

  /// A local that stands for \p Named in \p Over. If none does yet, it is declared in \p Before.
  std::string localFor(const ir::Named &Named, ir::TextRange Over, Lines &Before,
                       bool Constant = false);
  /// With \p Lasts, later directives in the same statements use the same local.
  std::string itemOf(const DataText &Text, Lines &Before, bool Lasts);
  /// The sections so far whose sizes are written as constants.
  const std::set<std::string> &fixedSections() const { return Fixed; }

private:
  struct Alias {
    std::string Path, Name;
    ir::TextRange Holds;
  };

  /// "a_" becomes "a_data", and "grid->n" becomes "grid_n".
  std::string freshName(const ir::Named &Named, unsigned Offset);
  /// Clang 22 makes invalid code of a conditional, or of a call that may throw, in a section of
  /// `target data`. So such a bound gets a local.
  std::string withPlainBounds(const DataText &Text, Lines &Before);

  ir::Syntax &Source;
  Patches &Files;
  llvm::StringRef File;
  std::vector<Alias> Aliases;
  llvm::StringMap<Alias> Declared; ///< By the line that declares it.
  llvm::StringSet<> Taken;
  std::set<std::string> Fixed;
};

} // namespace offload::advice::rewrite
