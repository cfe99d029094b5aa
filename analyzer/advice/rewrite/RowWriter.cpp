#include "analyzer/advice/rewrite/RowWriter.h"

#include "analyzer/symbolic/SectionText.h"

#include "llvm/Support/FormatVariadic.h"

namespace offload::advice::rewrite {

using placement::DataClause;
using placement::RowLayout;
using Group = llvm::ArrayRef<const DataClause *>;

constexpr llvm::StringLiteral Enter = "#pragma omp target enter data map(",
                              Exit = "#pragma omp target exit data map(";

static std::string loopOver(llvm::StringRef Index, llvm::StringRef Count) {
  return llvm::formatv("for (long {0} = 0; {0} < {1}; ++{0})", Index, Count);
}

static bool isOneWord(llvm::StringRef Text) { return !Text.contains('[') && !Text.contains(' '); }

static std::string declareLength(const std::string &Name, const std::string &Value) {
  return "const long " + Name + " = " + Value + ";";
}

namespace {

/// Writes for a table of pointers, or a vector of vectors.
class RowWriter {
public:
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
  std::string Length;    ///< A local for that of one row, if they differ.
  Lines Counts, Indexes;
};

} // namespace

RowWriter::RowWriter(const placement::Section &Part, Locals &Names, Locals::Place &At,
                     std::string If)
    : Part(Part), If(std::move(If)), Name(Names.baseOf(Part.Array, At, /*MustLast=*/true)) {
  const std::string Stem = stemOf(Part.Array, "count");
  for (unsigned Level = 0; Level < Part.Array.RowLevels; ++Level)
    Indexes.push_back(Names.loopLocal(Level == 0 ? "row" : "row" + std::to_string(Level + 1)));
  Counts.push_back(Names.countOf(*Part.Count, Stem, At));
  for (const Expr &Count : Part.RowCounts)
    Counts.push_back(Names.lengthOf(Count, Indexes.front(), Stem, At));
  if (!isOneWord(Counts.back()))
    Length = Names.loopLocal("length", "row_length");
  if (Part.Layout == RowLayout::Vectors)
    Row = Names.loopLocal("row_data");
  if (Part.Layout != RowLayout::Contiguous)
    return;
  const std::string &Element = Part.Array.RowElement;
  Row = Names.declare(Element + " *", stemOf(Part.Array, "block"),
                      llvm::formatv("{1} > 0 ? {0}[0] : 0", Name, Counts.front()), At);
  // The device's table is written there, whatever the source's own name for it allows.
  Name = Names.declare(Element + " **", stemOf(Part.Array, "table"), "(" + Element + " **)" + Name,
                       At);
}

Lines RowWriter::forEachRow(const std::string &Directive, const std::string &Before,
                            const std::string &After, size_t Level,
                            const std::string &Table) const {
  auto Line = [&](const std::string &Opening, const std::string &Array, const std::string &Count) {
    return Opening + sectionText(Array, {}, "0", Count) + ")" + If;
  };
  const std::string Own = Level == 0 ? Name : Table;
  if (Part.Layout == RowLayout::Contiguous)
    return {Line(Directive, Row, Counts.front() + " * " + Counts.back())};
  if (Level == Indexes.size() && Part.Layout == RowLayout::Vectors)
    return {Part.Array.RowElement + " *" + Row + " = " + Own + ".data();",
            Line(Directive, Row, Own + ".size()")};
  if (Level == Indexes.size())
    return Length.empty()
               ? Lines{Line(Directive, Own, Counts[Level])}
               : Lines{declareLength(Length, Counts[Level]), Line(Directive, Own, Length)};
  const bool HasTable = Part.Layout == RowLayout::Separate;
  Lines Made;
  if (HasTable && !Before.empty())
    Made.push_back(Line(Before, Own, Counts[Level]));
  Made.push_back(loopOver(Indexes[Level], Counts[Level]) + " {");
  for (const std::string &Inner :
       forEachRow(Directive, Before, After, Level + 1, Own + "[" + Indexes[Level] + "]"))
    Made.push_back("  " + Inner);
  Made.emplace_back("}");
  if (HasTable && !After.empty())
    Made.push_back(Line(After, Own, Counts[Level]));
  return Made;
}

Lines RowWriter::enter(bool To) const {
  Lines Made = forEachRow(Enter.str() + (To ? "to: " : "alloc: "), Enter.str() + "alloc: ", "");
  if (Part.Layout == RowLayout::Contiguous)
    llvm::append_values(
        Made, Enter.str() + "alloc: " + sectionText(Name, {}, "0", Counts.front()) + ")" + If,
        "#pragma omp target teams distribute parallel for" + If,
        loopOver(Indexes.front(), Counts.front()),
        llvm::formatv("  {0}[{1}] = {2} + {1} * {3};", Name, Indexes.front(), Row, Counts.back())
            .str());
  return Made;
}

Lines RowWriter::exit(bool From) const {
  Lines Made =
      forEachRow(Exit.str() + (From ? "from: " : "release: "), "", Exit.str() + "release: ");
  if (Part.Layout == RowLayout::Contiguous)
    Made.push_back(Exit.str() + "release: " + sectionText(Name, {}, "0", Counts.front()) + ")" +
                   If);
  return Made;
}

Lines RowWriter::update(llvm::StringRef Way) const {
  return forEachRow("#pragma omp target update " + Way.str() + "(", "", "");
}

/// One loop for each array of records, with a directive for all its members among \p Together. A
/// clause that named `tiles[i].u` itself would also map the pointer, or attach it.
static Lines forEachRecord(Group Together, llvm::StringRef Directive,
                           llvm::function_ref<std::string(const DataClause &)> OpeningOf,
                           const std::string &If, Locals &Names, Locals::Place &At) {
  struct Loop {
    Lines Body;
    llvm::StringMap<std::string> Lengths; ///< By their values.
    Clauses Items;
  };
  llvm::MapVector<std::pair<std::string, std::string>, Loop,
                  std::map<std::pair<std::string, std::string>, unsigned>>
      Loops;
  std::string Index;
  for (const DataClause *Clause : Together) {
    const placement::Section &Part = Clause->Part;
    if (!Part.Array.RowMember)
      continue;
    Index = Names.loopLocal("i", "item");
    const std::string Table = Names.baseOf(Part.Array, At, /*MustLast=*/true);
    Loop &Own = Loops[{Table, Names.countOf(*Part.Count, stemOf(Part.Array, "count"), At)}];
    const std::string Member = Table + "[" + Index + "]" + Part.Array.RowMember->Spelled;
    const std::string Stem = stemOf(*Part.Array.RowMember);
    const std::string Local = Names.loopLocal(Stem, stemOf(Part.Array, Stem));
    const bool IsVector = Part.Layout == RowLayout::Vectors;
    std::string Length = IsVector
                             ? Member + ".size()"
                             : Names.lengthOf(Part.RowCounts.front(), Index, Local + "_count", At);
    if (!IsVector && !isOneWord(Length)) {
      const auto [Known, IsNew] = Own.Lengths.try_emplace(Length);
      if (IsNew) {
        Known->second = Own.Lengths.size() == 1 ? Names.loopLocal("length", "row_length")
                                                : Names.loopLocal(Stem + "_length");
        Own.Body.push_back(declareLength(Known->second, Length));
      }
      Length = Known->second;
    }
    Own.Body.push_back(Part.Array.RowElement + " *" + Local + " = " + Member +
                       (IsVector ? ".data();" : ";"));
    Own.Items.add(OpeningOf(*Clause), sectionText(Local, {}, "0", Length));
  }
  Lines Made;
  for (const auto &[Table, Own] : Loops) {
    Made.push_back(loopOver(Index, Table.second) + " {");
    for (const std::string &Line : Own.Body)
      Made.push_back("  " + Line);
    llvm::append_values(Made, "  #pragma omp target " + Directive.str() + Own.Items.text() + If,
                        "}");
  }
  return Made;
}

static bool isOfPointers(const DataClause *Clause) {
  return Clause->Part.Array.MeansRows && !Clause->Part.Array.RowMember;
}

ScopeLines mapRows(Group Together, const std::string &If, Locals &Names, Locals::Place &At) {
  ScopeLines Made{
      forEachRecord(
          Together, "enter data",
          [](const DataClause &Clause) { return Clause.To ? "map(to: " : "map(alloc: "; }, If,
          Names, At),
      forEachRecord(
          Together, "exit data",
          [](const DataClause &Clause) { return Clause.From ? "map(from: " : "map(release: "; }, If,
          Names, At)};
  for (const DataClause *Clause : llvm::make_filter_range(Together, isOfPointers)) {
    const RowWriter Rows(Clause->Part, Names, At, If);
    llvm::append_range(Made.Enter, Rows.enter(Clause->To));
    llvm::append_range(Made.Exit, Rows.exit(Clause->From));
  }
  return Made;
}

Lines updateRows(Group Together, bool DataClause::*Way, const std::string &If, Locals &Names,
                 Locals::Place &At) {
  const std::string Word = Way == &DataClause::To ? "to" : "from";
  const auto Going =
      llvm::filter_to_vector(Together, [&](const DataClause *Clause) { return Clause->*Way; });
  Lines Made =
      forEachRecord(Going, "update", [&](const DataClause &) { return Word + "("; }, If, Names, At);
  for (const DataClause *Clause : llvm::make_filter_range(Going, isOfPointers))
    llvm::append_range(Made, RowWriter(Clause->Part, Names, At, If).update(Word));
  return Made;
}

std::string typeOnDevice(const ir::Named &Array) {
  return Array.HasVectorRows ? "offload_row<" + Array.RowElement + "> *" : Array.TypeBefore;
}

std::string writeRowTable(const placement::Section &Part, const std::string &If,
                          const ir::SourceFunction &Fn, Locals &Names, Locals::Place &At,
                          Patches &Files) {
  Files.define(Fn, {"// A row of a nested vector, where the device keeps it.",
                    "template <class T> struct offload_row {", "  T *first;",
                    "  decltype(sizeof 0) count;",
                    "  T &operator[](decltype(count) index) const { return first[index]; }",
                    "  decltype(count) size() const { return count; }",
                    "  T *begin() const { return first; }",
                    "  T *end() const { return first + count; }", "};"});
  const ir::Named &Array = Part.Array;
  Files.addGetters(Array);
  const std::string Table = Names.freshName(stemOf(Array, "table"), At.Statement),
                    Row = Names.loopLocal("row"), Data = Names.loopLocal("row_data");
  llvm::append_values(At.Before,
                      "std::vector<offload_row<" + Array.RowElement + ">> " + Table + ";",
                      "for (auto &" + Row + " : " + Array.Spelled + ") {",
                      "  " + Array.RowElement + " *" + Data + " = " + Row + ".data();",
                      "  #pragma omp target data use_device_ptr(" + Data + ")" + If,
                      "  " + Table + ".push_back({" + Data + ", " + Row + ".size()});", "}");
  const std::string Name =
      Names.declare(typeOnDevice(Array), stemOf(Array, "rows"), Table + ".data()", At);
  At.Declared[placement::bareName(Array.Spelled + Array.Address)] = Name;
  return sectionText(Name, {}, "0", Table + ".size()");
}

} // namespace offload::advice::rewrite
