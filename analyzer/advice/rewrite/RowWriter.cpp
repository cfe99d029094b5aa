#include "analyzer/advice/rewrite/RowWriter.h"

#include "analyzer/symbolic/SectionText.h"

#include "llvm/Support/FormatVariadic.h"

namespace offload::advice::rewrite {

using placement::RowLayout;

constexpr llvm::StringLiteral Enter = "#pragma omp target enter data map(",
                              Exit = "#pragma omp target exit data map(";

static std::string loopOver(llvm::StringRef Index, llvm::StringRef Count) {
  return llvm::formatv("for (long {0} = 0; {0} < {1}; ++{0})", Index, Count);
}

RowWriter::RowWriter(const placement::Section &Part, Locals &Names, Locals::Place &At,
                     std::string If)
    : Part(Part), If(std::move(If)), Name(Names.baseOf(Part.Array, At, /*MustLast=*/true)) {
  const std::string Stem = stemOf(Part.Array, "count");
  for (const Expr &Count : llvm::concat<const Expr>(llvm::ArrayRef(*Part.Count), Part.RowCounts))
    Counts.push_back(Names.countOf(Count, Stem, At));
  for (unsigned Level = 0; Level < Part.Array.RowLevels; ++Level)
    Indexes.push_back(Names.loopLocal(Level == 0 ? "row" : "row" + std::to_string(Level + 1)));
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
    return {Line(Directive, Own, Counts[Level])};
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
