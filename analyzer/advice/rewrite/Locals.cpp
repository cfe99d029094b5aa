#include "analyzer/advice/rewrite/Locals.h"

namespace offload::advice::rewrite {

using Shape = ir::Named::Shape;

std::string Locals::freshName(const ir::Named &Named, unsigned Offset) {
  llvm::SmallVector<llvm::StringRef> Parts;
  llvm::SplitString(bareName(Named.Text), Parts, "*.->()_");
  if (Named.Kind == Shape::Container && (Parts.size() == 1 || Parts.back() != "data"))
    Parts.push_back("data");
  const std::string Stem = llvm::join(Parts, "_") + (Parts.size() == 1 ? "_local" : "");
  std::string Name = Stem;
  for (unsigned Number = 2; !Source.isUnused({.File = File, .Line = 1, .Begin = Offset}, Name) ||
                            !Taken.insert(Name).second;)
    Name = Stem + std::to_string(Number++);
  return Name;
}

std::string Locals::withPlainBounds(const DataText &Text, Lines &Before) {
  const llvm::StringRef Subscripts = Text.Named.Subscripts;
  std::string Plain;
  for (size_t At = 0, Start = 0, Depth = 0; At < Subscripts.size(); ++At) {
    const char Next = Subscripts[At];
    const bool Separates = Next == '[' ? Depth == 0 : Depth == 1 && (Next == ':' || Next == ']');
    Depth += llvm::StringRef("[(").contains(Next) - llvm::StringRef("])").contains(Next);
    if (!Separates)
      continue;
    std::string Bound = Subscripts.slice(std::exchange(Start, At + 1), At).str();
    if (const llvm::StringRef Words = Bound;
        Words.contains('?') || Words.count("()") > Words.count(".size()")) {
      const std::string Name = freshName(
          {Text.Named.Array.Text + (Next == ':' ? "_first" : "_count")}, Text.Around.Over.Begin);
      Before.push_back("const long " + Name + " = " + Bound + ";");
      Bound = Name;
    }
    Plain += Bound + Next;
  }
  return Plain;
}

std::string Locals::localFor(const ir::Named &Named, ir::TextRange Over, Lines &Before,
                             bool Constant) {
  for (const Alias &Aliase : Aliases)
    if (Aliase.Path == bareName(Named.Text) && Aliase.Holds.Begin <= Over.Begin &&
        Over.End <= Aliase.Holds.End)
      return Aliase.Name;
  for (const std::string &Line : Before)
    if (const auto Known = Declared.find(Line);
        Known != Declared.end() && Known->second.Path == bareName(Named.Spelled))
      return Known->second.Name;
  const std::string Name = freshName(Named, Over.Begin);
  Before.push_back((Constant ? "const " : "") + Named.TypeBefore + Name + Named.TypeAfter + " = " +
                   Named.Spelled + Named.Address + ";");
  Files.addGetters(Named);
  Declared[Before.back()] = {bareName(Named.Spelled).str(), Name};
  return Name;
}

std::string Locals::itemOf(const DataText &Text, Lines &Before, bool Lasts) {
  const ir::Named &Array = Text.Named.Array;
  const std::string Subscripts = withPlainBounds(Text, Before);
  Files.addGetters(Array);
  if (Text.Named.HasFixedSize)
    Fixed.insert(Array.Text + Subscripts);
  if (isPlainVariable(Array))
    return Array.Text + Subscripts;
  const std::string Name = localFor(Array, Text.Around.Over, Before);
  if (Lasts)
    Aliases.push_back({bareName(Array.Text).str(), Name, Text.Around.Over});
  return Name + Subscripts;
}

} // namespace offload::advice::rewrite
