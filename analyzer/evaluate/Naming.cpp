#include "analyzer/evaluate/Naming.h"
#include "analyzer/ir/Names.h"

namespace offload::evaluate {

/// Users need not know which of a.n, a->n and (*a).n the evaluator met first.
static std::string canonical(llvm::StringRef Spelling) {
  Spelling.consume_front("this->");
  std::string Name;
  while (!Spelling.empty()) {
    if (Spelling.consume_front("->") || Spelling.consume_front(").")) {
      Name += Name.ends_with('(') ? ")." : ".";
    } else if (!Spelling.consume_front("(*") && !Spelling.consume_front(" ")) {
      Name += Spelling.front();
      Spelling = Spelling.drop_front();
    }
  }
  return Name;
}

bool namesFunction(llvm::StringRef Name, const ir::Function &Code) {
  const std::string Bare = ir::splitInstantiation(Code.QualifiedName).first;
  Name.consume_front("::");
  return llvm::any_of(std::array{Code.QualifiedName, Bare}, [&](const std::string &Full) {
    return Full == Name || Full.ends_with(("::" + Name).str());
  });
}

Naming::Naming(const Inputs &Given, Symbols &Names, Bindings &Sizes) : Names(Names), Sizes(Sizes) {
  for (const Param &Param : Given.Params) {
    Params[canonical(Param.Name)].push_back(&Param);
    if (llvm::StringRef(Param.Name).contains('[') && !Param.Real)
      Sizes.bindElement(Param.Name, {Param.Value, Param.Origin});
  }
}

const Param *Naming::match(llvm::ArrayRef<std::string> Spellings, const ir::Function &Fn,
                           bool ForReal) {
  const Param *Best = nullptr;
  for (const std::string &Spelling : Spellings)
    if (auto Named = Params.find(canonical(Spelling)); Named != Params.end())
      for (const Param *Param : Named->second)
        if ((ForReal || !Param->Real) &&
            (Param->Function.empty() ? !Best || Best->Function.empty()
                                     : namesFunction(Param->Function, Fn)))
          Best = Param;
  if (Best && !ForReal)
    Used.insert(Best);
  return Best;
}

void Naming::input(const Expr &Size, const Place &At) {
  // It has a variable's name already, which a callee's parameter must not replace.
  if (Names.isExternal(Size))
    NamedAtDepth.try_emplace(Size.symbol()->Id, depth());
  if (Params.empty())
    return;
  if (const Param *Given = match({spell(At), spell(At, /*Outside=*/false)}, *Scopes.front().Code)) {
    Sizes.bind(Size, {Given->Value, Given->Origin});
    Scopes.front().Claimed.push_back(Given);
  }
}

void Naming::trips(const Expr &Count) {
  if (const Param *Given = match({Count.symbol()->Name}, *Scopes.back().Code))
    Sizes.bind(Count, {Given->Value, Given->Origin});
}

void Naming::rename(const Expr &Size, const std::string &Name) {
  auto [Named, IsFirst] = NamedAtDepth.try_emplace(Size.symbol()->Id, depth());
  if (Names.isExternal(Size) &&
      (IsFirst || depth() < Named->second || Size.symbol()->Name == Unnamed)) {
    Size.symbol()->Name = Name;
    Named->second = depth();
  }
}

bool Naming::isClaimed(const Param *Given) const {
  return llvm::any_of(Scopes,
                      [&](const Scope &Open) { return llvm::is_contained(Open.Claimed, Given); });
}

Expr Naming::assignedReal(const Expr &Number, ir::Type Ty, llvm::ArrayRef<std::string> Spellings,
                          Assignment How) {
  const Param *Given = match(Spellings, *Scopes.back().Code, /*ForReal=*/true);
  if (!Given || How.InRegion || Number.loops() || isClaimed(Given) ||
      (!How.IsOnlyValue && realLiteral(Number) == 0.0))
    return Number;
  // A whole number is more likely meant for a size that shares the name of this result.
  if (!Given->Real && !Number.is(ExprKind::Symbol) && !realLiteral(Number))
    return Number;
  Used.insert(Given);
  Scopes.back().Claimed.push_back(Given);
  const double Real = Given->Real.value_or(toDouble(Given->Value));
  return Names.real(Ty.Bytes == sizeof(float) ? static_cast<float>(Real) : Real);
}

Expr Naming::realInput(const Expr &Number, ir::Type Ty, const Place &At) {
  return Params.empty() ? Number
                        : assignedReal(Number, Ty, {spell(At), spell(At, /*Outside=*/false)}, {});
}

Expr Naming::assigned(const Expr &Number, llvm::ArrayRef<std::string> Spellings, Assignment How) {
  const bool IsSize = Number.hasRole(Symbol::Role::Size);
  if (IsSize)
    rename(Number, Spellings.front());
  const Param *Given = match(Spellings, *Scopes.back().Code);
  // The report of a method calls a member that has no value by its own name.
  if (const size_t Dot = Spellings.front().find_last_of(".>");
      !Given && Dot != std::string::npos && Names.isExternal(Number) && !Sizes.find(Number))
    Given = match({Spellings.front().substr(Dot + 1)}, *Scopes.back().Code);
  if (!Given)
    return Number;
  // An element has its value from the start, wherever it is first read.
  const bool Claimed = llvm::is_contained(Given->Name, '[') || isClaimed(Given);
  const bool IsAtom = IsSize || (Number.is(ExprKind::Load) && !Number.loops());
  if (IsAtom && !Sizes.find(Number) && (!Claimed || Names.isExternal(Number))) {
    Sizes.bind(Number, {Given->Value, Given->Origin});
    Scopes.back().Claimed.push_back(Given);
    return Number;
  }
  const bool Overridable =
      Names.isExternal(Number) || (!Claimed && !IsAtom && (How.IsOnlyValue || Number != 0));
  if (!Overridable || How.InRegion || Number.loops() || Sizes.evaluate(Number) == Given->Value)
    return Number;

  Scopes.back().Claimed.push_back(Given);
  auto [Known, IsNew] = Overrides.try_emplace(Given);
  if (IsNew) {
    Known->second = Expr(Names.make(Symbol::Role::Size, Spellings.front()));
    Sizes.bind(Known->second, {Given->Value, Given->Origin});
  }
  return Known->second;
}

} // namespace offload::evaluate
