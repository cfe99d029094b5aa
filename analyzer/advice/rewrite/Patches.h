//===- Patches.h - The edits to all files, each made once -----------------===//

#pragma once

#include "analyzer/advice/plan/Kernel.h"
#include "analyzer/advice/rewrite/Patch.h"

#include <set>

namespace offload::advice::rewrite {

namespace placement = residency::placement;
using Lines = std::vector<std::string>;
/// The text of a file, which must outlive the rewrite.
using TextOf = llvm::function_ref<llvm::StringRef(llvm::StringRef)>;

class Patches {
public:
  explicit Patches(TextOf Read) : Read(Read) {}

  Patch &of(const ir::SourceFunction &Fn) { return of(Fn.file()); }
  llvm::StringRef textOf(const ir::SourceFunction &Fn, ir::TextRange Over) const {
    return Read(Fn.file()).slice(Over.Begin, Over.End);
  }
  /// Puts \p Made around \p Over and its directives, with braces where it needs them.
  void wrap(placement::StatementRange Over, Wrap Made);
  /// Puts the lines before \p New in the place of \p Over. A new order is only proved where
  /// \p Condition holds, so unless that is empty the old text stays for the rest.
  void replaceUnder(const std::string &Condition, placement::StatementRange Over, Wrap New);
  void declareOnDevice(const ir::SourceFunction &Callee);
  /// Puts \p Definition at file scope, once, before the first of the functions that ask for it.
  void define(const ir::SourceFunction &User, const Lines &Definition);
  /// The name of the copy of a function whose text is \p Text: \p Stem, numbered if that is taken.
  std::string nameOfCopy(const ir::SourceFunction &User, const std::string &Stem,
                         const std::string &Text);
  void addGetters(const ir::Named &Path);
  std::vector<result::Edit> finish();

private:
  Patch &of(llvm::StringRef File);

  TextOf Read;
  std::map<llvm::StringRef, Patch> ByFile;
  std::set<std::pair<llvm::StringRef, unsigned>> Declared;
  llvm::StringMap<std::pair<llvm::StringRef, std::string>> Copies; ///< The file and text of each.
  std::map<llvm::StringRef, std::vector<std::pair<Lines, unsigned>>> Definitions;
  std::map<std::pair<llvm::StringRef, unsigned>, std::set<std::string>> Getters;
};

/// \p Value as an operand.
inline std::string enclose(llvm::StringRef Value) {
  const bool IsOneWord =
      llvm::all_of(Value, [](char Next) { return llvm::isAlnum(Next) || Next == '_'; });
  return IsOneWord ? Value.str() : "(" + Value.str() + ")";
}

/// The declaration of \p Local, which holds the value of \p Name or the address of its elements.
/// The bounds of a row may be macros that another build defines otherwise, so they are not spelled.
inline std::string declarationOf(const ir::Named &Name, const std::string &Local) {
  if (Name.ElementBytes.size() > 1 && !llvm::is_contained(Name.ElementBytes, 0))
    return "__typeof__(&*" + Name.Spelled + Name.Address + ")" + (Local.empty() ? "" : " " + Local);
  return Name.TypeBefore + Local + Name.TypeAfter;
}

/// Declares \p Block with room for \p Count of the elements of \p Array.
inline std::string allocationOf(const ir::Named &Array, const std::string &Block,
                                const std::string &Count) {
  return declarationOf(Array, Block) + " = (" + declarationOf(Array, "") + ")malloc(" + Count +
         " * sizeof *" + Block + ");";
}

/// The clause for groups of \p Size threads, if that is not 0.
inline std::string threadLimitOf(unsigned Size) {
  return Size ? " thread_limit(" + std::to_string(Size) + ")" : "";
}

/// Lists of items by what opens their clause: "map(to: ".
class Clauses {
public:
  void add(const llvm::Twine &Opening, std::string Item);
  std::string text() const;

private:
  llvm::MapVector<std::string, Lines, std::map<std::string, unsigned>> Items;
};

} // namespace offload::advice::rewrite
