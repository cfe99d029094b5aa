//===- Locals.h - Variables for what a clause cannot name -----------------===//
//
// A clause takes a plain pointer, so `grid.u` and `v.data()` are copied into one
// first. A section that is named again after its statements is also held in
// locals, since they may change what it is made of.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/rewrite/Patches.h"

namespace offload::advice::rewrite {

/// The new names of one function.
class Locals {
public:
  Locals(const ir::SourceFunction &Fn, const placement::Vocabulary &Words, Patches &Files)
      : Fn(Fn), Words(Words), Files(Files) {}

  /// The declarations that come before one statement.
  struct Place {
    unsigned Statement = 0;
    Lines &Before;
    llvm::StringMap<std::string> Declared; ///< By their values.
  };

  /// Like \p Stem, and not in use at \p Statement.
  std::string freshName(const std::string &Stem, unsigned Statement);
  std::string localFor(const ir::Named &Name, Place &At, bool Constant = false);
  /// "a[0:n]". If it \p MustLast, it names the same memory after the statements too.
  std::string itemOf(const placement::Section &Part, Place &At, bool MustLast = false);
  std::string spell(const Expr &Value);

  /// A local with \p Value, declared once at \p At.
  std::string declare(const std::string &Type, const std::string &Stem, const std::string &Value,
                      Place &At, llvm::StringRef TypeAfter = "");
  /// A variable that points to \p Array. With \p MustLast, one that nothing changes.
  std::string baseOf(const ir::Named &Array, Place &At, bool MustLast);
  /// One name or number that keeps the value of \p Value, which is in words.
  std::string countOf(const Expr &Value, const std::string &Stem, Place &At);
  /// The same for the length of the row at \p Index, which is an expression if rows differ.
  std::string lengthOf(const Expr &Value, const std::string &Index, const std::string &Stem,
                       Place &At);
  /// Like \p Stem, for a variable that lives only in a loop of the port's own.
  std::string loopLocal(const std::string &Stem);
  /// The same, but like \p Otherwise if the function has that name already.
  std::string loopLocal(const std::string &Stem, const std::string &Otherwise);

private:
  bool isStable(const Expr &Value) const;
  std::string boundOf(const std::string &Text, const std::string &Stem, bool IsStable, Place &At);

  const ir::SourceFunction &Fn;
  const placement::Vocabulary &Words;
  Patches &Files;
  std::multimap<std::string, unsigned> Taken; ///< With the block of each.
  llvm::StringMap<std::string> LoopLocals;    ///< By their stems.
};

/// A name for a variable that stands for \p Name, "grid_u", or for its \p Aspect, "grid_u_count".
std::string stemOf(const ir::Named &Name, llvm::StringRef Aspect = "");
/// Likewise for a member of any element: "grid_u".
std::string stemOf(const ir::ElementMember &Member);
/// Whether the text of \p Fn, or a macro, has \p Name.
bool isTaken(const ir::SourceFunction &Fn, llvm::StringRef Name);

} // namespace offload::advice::rewrite
