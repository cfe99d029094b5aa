#include "analyzer/advice/rewrite/Patches.h"

namespace offload::advice::rewrite {

Patch &Patches::of(llvm::StringRef File) {
  return ByFile.try_emplace(File, File, Read(File)).first->second;
}

void Patches::wrap(placement::StatementRange Over, Wrap Made) {
  const ir::SourceFunction &Fn = *Over.Fn;
  const ir::SourceStatement &Parent = Fn[Over.first()->Parent];
  if (Made.Over.End == 0)
    Made.Over = Over.frame();
  // C++ forbids a jump past the initialisation of a local.
  const bool MayBeSkipped =
      (Fn.Syntax.HasGoto || Fn[Parent.Parent].Kind == ir::SourceKind::Switch) && !Over.declares() &&
      llvm::any_of(Made.Before, [](const std::string &Line) { return !Line.starts_with("#"); });
  of(Fn).add(std::move(Made), Parent.Kind != ir::SourceKind::Block || MayBeSkipped);
}

void Patches::replaceUnder(const std::string &Condition, placement::StatementRange Over, Wrap New) {
  Patch &Text = of(*Over.Fn);
  New.Kind = Wrap::Layer::Update;
  if (Condition.empty()) {
    Text.remove(Over.text());
  } else {
    for (std::string &Line : New.Before)
      Line.insert(0, Text.indentUnit());
    New.Before.insert(New.Before.begin(), "if (" + Condition + ") {");
    New.Before.emplace_back("} else");
    New.Braces = true;
  }
  wrap(Over, std::move(New));
}

void Patches::declareOnDevice(const ir::SourceFunction &Callee) {
  const ir::FunctionSyntax &Text = Callee.Syntax;
  if (Text.NeedsDeclareTarget && Declared.insert({Callee.file(), Text.Definition.Begin}).second)
    of(Callee).add({Text.Definition,
                    Wrap::Layer::Directive,
                    {"#pragma omp declare target"},
                    {"#pragma omp end declare target"}},
                   /*IsBareBody=*/false);
}

void Patches::define(const ir::SourceFunction &User, const Lines &Definition) {
  auto &Known = Definitions[User.file()];
  const auto Same =
      llvm::find_if(Known, [&](const auto &Entry) { return Entry.first == Definition; });
  if (Same == Known.end())
    Known.emplace_back(Definition, User.Syntax.Start);
  else
    Same->second = std::min(Same->second, User.Syntax.Start);
}

std::string Patches::nameOfCopy(const ir::SourceFunction &User, const std::string &Stem,
                                const std::string &Text) {
  const std::pair Own(User.file(), Text);
  std::string Name = Stem;
  for (unsigned Number = 2;
       Read(User.file()).contains(Name) || Copies.try_emplace(Name, Own).first->second != Own;
       ++Number)
    Name = Stem + std::to_string(Number);
  return Name;
}

void Patches::addGetters(const ir::Named &Path) {
  for (const ir::Getter &Getter : Path.Getters)
    Getters[{Getter.ClassEnd.File, Getter.ClassEnd.Begin}].insert(Getter.Definition);
}

std::vector<result::Edit> Patches::finish() {
  for (const auto &[Class, Members] : Getters)
    of(Class.first).addMembers(Class.second, Lines(Members.begin(), Members.end()));
  for (auto &[File, All] : Definitions)
    for (auto &[Definition, Start] : All) {
      Definition.emplace_back();
      of(File).addBefore(Start, std::move(Definition));
    }
  std::vector<result::Edit> All;
  for (const auto &[File, Own] : ByFile)
    llvm::append_range(All, Own.edits());
  return All;
}

void Clauses::add(const llvm::Twine &Opening, std::string Item) {
  if (Lines &Own = Items[Opening.str()]; !llvm::is_contained(Own, Item))
    Own.push_back(std::move(Item));
}

std::string Clauses::text() const {
  std::string Text;
  for (const auto &[Opening, List] : Items)
    Text += " " + Opening + llvm::join(List, ", ") + ")";
  return Text;
}

} // namespace offload::advice::rewrite
