#include "analyzer/advice/rewrite/Locals.h"

#include "analyzer/symbolic/Algebra.h"

namespace offload::advice::rewrite {

std::string stemOf(const ir::Named &Name, llvm::StringRef Aspect) {
  llvm::SmallVector<llvm::StringRef> Parts;
  llvm::SplitString(placement::bareName(Name.Text), Parts, "*.->()_:[] ");
  if (!Aspect.empty())
    Parts.push_back(Aspect);
  else if (Name.Kind == ir::NameKind::Container && (Parts.size() == 1 || Parts.back() != "data"))
    Parts.push_back("data");
  const std::string Stem = llvm::join(Parts, "_");
  return Stem + (Parts.size() == 1 || Stem == placement::bareName(Name.Text) ? "_local" : "");
}

std::string stemOf(const ir::ElementMember &Member) {
  llvm::SmallVector<llvm::StringRef> Parts;
  llvm::SplitString(Member.Spelled, Parts, ".()");
  return llvm::join(Parts, "_");
}

bool isTaken(const ir::SourceFunction &Fn, llvm::StringRef Name) {
  // An accessor that is written out brings in members that the function's own text never names.
  auto UsesMember = [&](const ir::SourceStatement &Statement) {
    return Statement.Loop &&
           llvm::any_of(Statement.Loop->Code.Uses, [&](const ir::DeviceCode::Use &Used) {
             return placement::bareName(Used.Name.Spelled).take_while([](char Next) {
               return llvm::isAlnum(Next) || Next == '_';
             }) == Name;
           });
  };
  return llvm::any_of(Fn.Syntax.Statements, UsesMember) ||
         llvm::binary_search(Fn.Syntax.Identifiers, Name) ||
         llvm::binary_search(Fn.Unit->Macros, Name) ||
         llvm::any_of(Fn.Unit->Globals,
                      [&](const ir::VisibleVariable &Global) { return Global.Name == Name; });
}

std::string Locals::freshName(const std::string &Stem, unsigned Statement) {
  const unsigned Block = Fn[Statement].Parent;
  auto Clashes = [&](const std::string &Name) {
    return isTaken(Fn, Name) ||
           llvm::any_of(llvm::make_range(Taken.equal_range(Name)), [&](const auto &Other) {
             return Fn.Syntax.isWithin(Block, Other.second) ||
                    Fn.Syntax.isWithin(Other.second, Block);
           });
  };
  std::string Name = Stem;
  for (unsigned Number = 2; Clashes(Name); ++Number)
    Name = Stem + std::to_string(Number);
  Taken.emplace(Name, Block);
  return Name;
}

std::string Locals::declare(const std::string &Type, const std::string &Stem,
                            const std::string &Value, Place &At, llvm::StringRef TypeAfter) {
  const auto [Entry, IsNew] = At.Declared.try_emplace(placement::bareName(Value));
  if (IsNew) {
    Entry->second = freshName(Stem, At.Statement);
    At.Before.push_back(Type + Entry->second + TypeAfter.str() + " = " + Value + ";");
  }
  return Entry->second;
}

std::string Locals::localFor(const ir::Named &Name, Place &At, bool Constant) {
  Files.addGetters(Name);
  // A template's types may differ from one instantiation to the next.
  if (Fn.isRepeated() && !Fn.Syntax.NeedsDeclareTarget)
    return declare(Name.hasElements() ? "auto *"
                   : Constant         ? "const auto "
                                      : "auto ",
                   stemOf(Name), Name.Spelled + Name.Address, At);
  const bool AddsConst = Constant && !Name.TypeBefore.starts_with("const ");
  const std::string Declaration = (AddsConst ? "const " : "") + declarationOf(Name, "@");
  const auto [Before, After] = llvm::StringRef(Declaration).split('@');
  return declare(Before.str(), stemOf(Name), Name.Spelled + Name.Address, At, After);
}

std::string Locals::baseOf(const ir::Named &Array, Place &At, bool MustLast) {
  Files.addGetters(Array);
  const bool IsFixed = Array.Kind == ir::NameKind::Array || Array.IsStable;
  return Array.isPlain() && (IsFixed || !MustLast) ? Array.Text : localFor(Array, At);
}

std::string Locals::loopLocal(const std::string &Stem) {
  const auto [Entry, IsNew] = LoopLocals.try_emplace(Stem);
  if (IsNew)
    Entry->second = freshName(Stem, 0);
  return Entry->second;
}

std::string Locals::loopLocal(const std::string &Stem, const std::string &Otherwise) {
  return loopLocal(isTaken(Fn, Stem) ? Otherwise : Stem);
}

bool Locals::isStable(const Expr &Value) const {
  return llvm::all_of(Words.meaningsIn(Value), [](const placement::Vocabulary::Meaning *Word) {
    return !Word->Name || (Word->Name->IsStable && Word->Name->isPlain() && !Word->Subscript);
  });
}

std::string Locals::countOf(const Expr &Value, const std::string &Stem, Place &At) {
  const std::string Text = spell(Value);
  const bool IsOneWord = Value.constant() || Value.is(ExprKind::Symbol);
  return IsOneWord && isStable(Value) ? Text : declare("const long ", Stem, Text, At);
}

std::string Locals::lengthOf(const Expr &Value, const std::string &Index, const std::string &Stem,
                             Place &At) {
  const Expr Row = placement::rowIndex();
  auto Varies = [&](const Expr &Part) {
    return contains(Part, Row) ||
           llvm::any_of(Words.meaningsIn(Part), [&](const placement::Vocabulary::Meaning *Word) {
             return Word->Subscript == Row;
           });
  };
  if (!Varies(Value))
    return countOf(Value, Stem, At);
  return spell(Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    if (!Varies(Atom)) {
      if (isStable(Atom))
        return Atom;
      const Expr Kept = placement::symbolFor(countOf(Atom, Stem, At), "", {{INT64_MIN, INT64_MAX}});
      return Atom.isCondition() ? isTrue(Kept) : Kept;
    }
    if (!Atom.symbol())
      return std::nullopt;
    std::string Text = Index;
    if (const placement::Vocabulary::Meaning *Word = Words.meaningOf(Atom)) {
      Text = baseOf(*Word->Name, At, /*MustLast=*/true) + "[" + Index + "]";
      if (Word->Member) {
        Files.addGetters({.Getters = Word->Member->Getters});
        Text += Word->Member->Spelled;
      }
    }
    return placement::symbolFor(Text, "", Atom.symbol()->Limits);
  })(Value));
}

std::string Locals::spell(const Expr &Value) {
  for (const placement::Vocabulary::Meaning *Word : Words.meaningsIn(Value))
    if (Word->Name)
      Files.addGetters(*Word->Name);
  return placement::spell(Value);
}

/// GCC takes the colon of a `?:` for that of the section, and cannot call a method in one.
std::string Locals::boundOf(const std::string &Text, const std::string &Stem, bool IsStable,
                            Place &At) {
  const llvm::StringRef Bound = Text;
  if (IsStable && !Bound.contains('?') && !Bound.contains("::") &&
      Bound.count("()") == Bound.count(".size()"))
    return Text;
  return declare("const long ", Stem, Text, At);
}

std::string Locals::itemOf(const placement::Section &Part, Place &At, bool MustLast) {
  const ir::Named &Array = Part.Array;
  const std::string Base = baseOf(Array, At, MustLast);
  if (!Part.Count)
    return Array.isPlain() ? Base
                           : Base + "[0:sizeof(" + Array.Spelled + ") / sizeof(*" + Base + ")]";
  return Base + subscriptsOf(Part, [&](const Expr &Bound) {
           const bool IsCount = &Bound == &*Part.Count;
           const bool IsStable = !MustLast || isStable(Bound);
           return boundOf(IsCount && Part.MayBeNull ? Base + " ? " + spell(Bound) + " : 0"
                                                    : spell(Bound),
                          stemOf(Array, IsCount ? "count" : "first"), IsStable, At);
         });
}

} // namespace offload::advice::rewrite
