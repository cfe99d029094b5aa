//===- Words.h - Values in the names that are visible at a statement ------===//
//
// An expression "in words" has a symbol for each name of the source that it
// uses. A name is only chosen for the value that a trace shows it to hold, and
// what the words stand for can be asked again in any other call.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/placement/Alternatives.h"
#include "analyzer/residency/placement/Executions.h"
#include "analyzer/residency/placement/Spelling.h"

namespace offload::residency::placement {

/// The word for the index of a row, in the words for its length: `tiles[row].nx`.
Expr rowIndex();

class Vocabulary {
public:
  struct Meaning {
    std::optional<ir::Named> Name;
    std::optional<Expr> Subscript; ///< In words, if the value is an element of Name.
    const ir::NamedConstant *Constant = nullptr;
    /// If Subscript is rowIndex(), this may say which member of that element is meant.
    const ir::ElementMember *Member = nullptr;
    bool IsLabel = false; ///< Constant only stands on the right of `==` or `!=`.
    bool MayBeNegative = false;
    bool IsNullTest = false; ///< Name is a pointer, which only stands in `Name != 0`.
  };

  Expr wordFor(Meaning Meant, const ir::SourceFunction &Fn);
  /// The length of a row has a value only in its table, \p Rows.
  std::optional<Expr> valueOf(const Expr &Words, ir::Trace &Trace, ir::Moment When,
                              const RowTable *Rows = nullptr) const;
  /// \p Words with private members as the source names them, for a reader and not for a compiler.
  Expr withoutGetters(const Expr &Words) const;
  /// Null unless \p Atom is a word.
  const Meaning *meaningOf(const Expr &Atom) const;
  /// All that \p Words name, subscripts included.
  std::vector<const Meaning *> meaningsIn(const Expr &Words) const;

private:
  std::map<Expr, Meaning> Meanings;
};

/// The names at one moment of one trace.
class Speller {
public:
  struct Visible {
    const ir::Named *Name;
    Expr Value;
  };

  /// \p Names must outlive it.
  Speller(Vocabulary &Words, ir::Trace &Trace, ir::Moment When, const ir::SourceFunction &Fn,
          unsigned Offset, llvm::ArrayRef<ir::Named> Names);

  /// Some call may make these negative. The others are sizes.
  void markSigned(const llvm::DenseSet<Expr> &Values);
  std::optional<Expr> inWords(const Expr &Value);
  /// The ways to say \p Value where the conditions of \p Given hold, the plainest first.
  std::vector<Expr> inWordsIf(const Expr &Value, const Alternative &Given);
  /// \p Length, which is that of each row of \p Rows, as a function of rowIndex().
  std::optional<Expr> lengthInWords(const Expr &Length, const RowTable &Rows) const;
  /// The arrays, pointers and containers that have a known value, the plainest first.
  llvm::ArrayRef<Visible> arrays() const { return Arrays; }
  /// The word for \p Text, if that is a visible integer.
  std::optional<Expr> wordNamed(llvm::StringRef Text);

private:
  struct Number {
    Vocabulary::Meaning Meant;
    Expr Value;
  };
  bool isDefined(const ir::NamedConstant &Constant) const;
  std::optional<Expr> nameNear(const Expr &Value);
  std::optional<Expr> asMultiple(const Expr &Value, unsigned Depth);
  std::optional<Expr> asElement(const Expr &Load);
  std::optional<Expr> asNullTest(const Expr &Size);
  std::optional<Expr> asLabelTest(const Expr &Difference);
  std::optional<Expr> inWords(const Expr &Value, unsigned Depth);

  Vocabulary &Words;
  ir::Trace &Trace;
  const ir::Moment When;
  const ir::SourceFunction &Fn;
  const unsigned Offset;
  std::vector<Number> Numbers;
  std::vector<Visible> Arrays, Labelled;
  std::optional<Expr> RowCounter; ///< What rowIndex() stands for.
};

} // namespace offload::residency::placement
