//===- Sections.h - The part of an array that a directive names -----------===//
//
// A section never passes the end of its array. It is either the whole of an
// allocation, or reaches from the first to the last element that its statements
// certainly touch, and is empty where they touch none. An update may also name
// wider bounds, with a test that they lie within the allocation.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/Certain.h"
#include "analyzer/residency/placement/Envelope.h"
#include "analyzer/residency/placement/Words.h"

namespace offload::residency::placement {

/// Whether both names of one table stand for the table itself, or for the same rows.
bool meanSameRows(const ir::Named &Left, const ir::Named &Right);

/// Array[Rows]...[First:Count]. Its expressions are in words.
struct Section {
  ir::Named Array;
  std::vector<Expr> Rows;
  Expr First;
  std::optional<Expr> Count; ///< Nothing for all of a declared array.
  bool IsWhole = false;
  bool MayBeNull = false; ///< Array may be a null pointer, and the section is then empty.
  /// The same in bytes, where the words can say so. They only serve prices.
  std::optional<Expr> Offset, Bytes;
  /// If Array means its rows, Count is that of the table, and these are those of one row at each
  /// level, which may depend on rowIndex(). Vectors have none.
  std::vector<Expr> RowCounts;
  RowLayout Layout = RowLayout::Separate;
  bool MayBeWhole = false; ///< It is all of the array in some runs, whatever Offset and Bytes say.

  /// Whether its table is mapped too, with each pointer attached to its row.
  bool hasAttachedRows() const {
    return Array.MeansRows && Layout == RowLayout::Separate && !Array.RowMember;
  }
  bool operator==(const Section &Other) const {
    return Array.Text == Other.Array.Text && meanSameRows(Array, Other.Array) &&
           Rows == Other.Rows && First == Other.First && Count == Other.Count;
  }
};

/// What follows the array's name: "[k][0:n]".
std::string subscriptsOf(const Section &Part,
                         llvm::function_ref<std::string(const Expr &)> Spell = spell);

/// A member is the same with and without `this->`.
llvm::StringRef bareName(llvm::StringRef Text);

/// All that the table \p Name leads to, as a name.
ir::Named rowsOf(ir::Named Name);
/// All that \p Member of the records of \p Table leads to.
ir::Named rowsOf(ir::Named Table, const ir::ElementMember &Member);
/// The address of the scalar \p Name, as a name. It has no path if that is not known.
ir::Named holderOf(ir::Named Name);
/// Whether \p Name may lead to \p Target.
bool leadsTo(const ir::Targets &Name, const ir::Object *Target);

/// What some statements do to an array that is visible at their start.
struct NamedAccess {
  ir::Named Array;
  bool Writes = false;
  std::optional<Section> Touched, Written; ///< Exact hulls.
  std::optional<Section> FromStart;        ///< Touched, from the element that the name points to.
  std::optional<Envelope> Around;          ///< In words and elements, where there is no hull.
  /// These take the array to have no other name.
  bool ReadsOldValues = true;
  bool FillsTouched = false, FillsFromStart = false, FillsWritten = false;
};

struct Accesses {
  std::vector<NamedAccess> Arrays;
  bool AllAreNamed = true;

  const NamedAccess *find(const ir::Named &Array) const;
};

/// Whether a run of \p Whole could make \p OnSomeTrip negative. No allocation fails, so the
/// length of one is not; nor is a size that a caller passes from outside the program.
bool canBeNegativeIn(const Run &Whole, const Expr &OnSomeTrip);

/// Remembers its answers, since a search lays out many similar plans.
class Sections {
public:
  explicit Sections(Executions &Runs) : Runs(Runs) {}

  const Accesses &accessesOf(StatementRange Over);
  Speller &spellerAt(const Instance &Statement, bool After = false);
  /// All of \p Array in the names at \p Statement, the best first.
  std::vector<Section> wholeOf(const Instance &Statement, const ir::Object &Array,
                               bool After = false);
  /// What \p Value, which is in words, stands for at \p Statement.
  std::optional<Expr> valueAt(const std::optional<Expr> &Value, const Instance &Statement,
                              bool After = false) const;
  /// What \p Name leads to at \p Statement.
  ir::Targets targetsOf(const ir::Named &Name, const Instance &Statement, bool After = false);
  /// The same, for each way in which the program may have chosen the pointer.
  std::vector<Alternative> alternativesOf(const ir::Named &Name, const Instance &Statement,
                                          bool After = false) const;
  /// Whether \p Part, which may come from another call, is all of its array at \p Statement.
  bool isWholeAt(const Section &Part, const Instance &Statement, bool After = false);

  Vocabulary Words;

private:
  llvm::ArrayRef<ir::Named> namesAt(const ir::SourceFunction &Fn, unsigned Offset);
  Accesses measure(StatementRange Over, bool AssumesSigns = true);
  std::optional<Section> allRowsOf(const ir::Named &Table, const Instance &Statement,
                                   const RowTable &Rows, bool After);
  std::vector<Alternative> alternativesOf(const std::optional<Expr> &Pointer,
                                          const Instance &Statement) const;
  std::optional<Expr> whereSet(const ir::Named &Pointer, const Instance &Statement, bool After);
  bool findLength(Section &Made, const Expr &IsSet, const Instance &Statement, bool After);
  bool hasAllRows(const Section &Part, const Instance &Statement, const RowTable &Rows,
                  bool After) const;

  Executions &Runs;
  std::map<std::pair<const ir::SourceFunction *, unsigned>, std::vector<ir::Named>> Names;
  std::map<std::pair<const Instance *, bool>, Speller> Spellers;
  std::map<StatementRange, Accesses> Measured;
};

} // namespace offload::residency::placement
