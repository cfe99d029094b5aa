#include "analyzer/evaluate/Objects.h"
#include "analyzer/ir/Trace.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::evaluate {

const MemoryObject::MemberArray *MemoryObject::memberArrayAt(int64_t Offset) const {
  auto Found = llvm::find_if(MemberArrays, [&](const MemberArray &MemberArray) {
    return MemberArray.Begin <= Offset && Offset < MemberArray.End;
  });
  return Found == MemberArrays.end() ? nullptr : &*Found;
}

bool Place::inArray() const {
  auto Fixed = Offset.smallConstant();
  return !Fixed || !Row.empty() || Object->Indexed || Object->memberArrayAt(*Fixed);
}

MemoryObject &ObjectTable::make(ir::Object::Storage Storage, std::string Name,
                                MemoryObject::Spelled Naming, LoopMask Loops, Time Born) {
  using enum ir::Object::Storage;
  MemoryObject &Made = Objects.emplace_back(
      MemoryObject{.Naming = Naming, .Born = Born, .Defined = Storage != Local && Storage != Heap});
  Made.Address = Names.make(Symbol::Role::Object, Name, Loops);
  Made.Address->Code = static_cast<int64_t>(Tree.Objects.size());
  Made.Public = &Tree.Objects.emplace_back(ir::Object{
      .Id = static_cast<unsigned>(Tree.Objects.size()),
      .Kind = Storage,
      .Name = std::move(Name),
      .AddressSpace = Storage == Foreign || Storage == Rows ? ir::Space::Unknown : ir::Space::Host,
      .Escapes = Storage == Foreign || Storage == Global});
  return Made;
}

/// A pointer that may lead to more places than this is not followed.
static constexpr size_t MaxTargets = 32;

void ObjectTable::collect(const Expr &Pointer, const Expr &When, const PathElement *Path,
                          llvm::SmallVector<Target, 1> &Into) {
  if (!Pointer.hasAddress() || When == 0 || Into.size() > MaxTargets)
    return;
  std::optional<Expr> Base;
  for (const Term &Term : Pointer.terms())
    if (llvm::any_of(Term.Factors, [](const Expr &Factor) { return Factor.hasAddress(); })) {
      if (Base || Term.Factors.size() != 1 || Term.Coefficient != Pointer.denominator())
        return;
      Base = Term.Factors[0];
    }
  if (!Base)
    return;
  const Expr Offset = keepTerms(Pointer, [&](const Term &Term) {
    return Term.Factors.size() != 1 || Term.Factors[0] != *Base;
  });
  if (Base->is(ExprKind::Address)) {
    Into.push_back({When,
                    {&Objects[Base->symbol()->Code],
                     llvm::SmallVector<Expr, 0>(Base->operands()),
                     Offset,
                     {},
                     Path}});
    return;
  }
  // To use a null pointer is an error, so it is taken to be the other choice.
  const Expr &Test = Base->operand(0), &Then = Base->operand(1), &Else = Base->operand(2);
  collect(Then + Offset, Else.hasAddress() ? both(When, Test) : When, Path, Into);
  collect(Else + Offset, Then.hasAddress() ? both(When, negation(Test)) : When, Path, Into);
}

llvm::SmallVector<Target, 1> ObjectTable::targets(const Value &Pointer) {
  constexpr unsigned MaxChoiceHeight = 40;
  llvm::SmallVector<Target, 1> Found;
  if (Pointer.Sym.is(ExprKind::Select) && Pointer.Sym.height() > MaxChoiceHeight)
    return Found;
  collect(Pointer.Sym, 1, Pointer.Path, Found);
  if (Found.size() > MaxTargets)
    Found.clear();
  return Found;
}

static void noteOtherChoices(const Expr &Pointer, ir::Targets &Into) {
  if (!Pointer.hasAddress())
    (Pointer == 0 ? Into.MayBeNull : Into.MayBeOther) = true;
  for (const Term &Part : Pointer.terms())
    for (const Expr &Factor : Part.Factors)
      if (Factor.is(ExprKind::Select) && Factor.hasAddress())
        for (const Expr &Choice : Factor.operands().drop_front())
          noteOtherChoices(Choice, Into);
}

ir::Targets ObjectTable::targetsOf(const Expr &Pointer) {
  ir::Targets Found;
  for (const Target &Choice : targets({Pointer}))
    Found.Places.push_back(Choice.At.pointer());
  if (Found.Places.empty())
    (Pointer == 0 ? Found.MayBeNull : Found.MayBeOther) = true;
  else
    noteOtherChoices(Pointer, Found);
  return Found;
}

std::optional<Place> ObjectTable::only(const Value &Pointer) {
  auto Found = targets(Pointer);
  return Found.size() == 1 ? std::optional(std::move(Found[0].At)) : std::nullopt;
}

const PathElement *ObjectTable::step(const PathElement &Wanted) {
  const PathElement *&Known = KnownSteps[{Wanted.Before, Wanted.Member.data(), Wanted.Stride}];
  if (!Known)
    Known = &Steps.emplace_back(Wanted);
  return Known;
}

const PathElement *ObjectTable::member(const PathElement *Before, llvm::StringRef Name) {
  return Name.empty() ? Before : step({Before, Name, 0});
}

const PathElement *ObjectTable::subscript(const PathElement *Before, int64_t Stride) {
  return step({Before && Before->Member.empty() ? Before->Before : Before, {}, Stride});
}

const PathElement *ObjectTable::rebase(const PathElement *Path, const PathElement *Old,
                                       const PathElement *New) {
  if (!Path || Path == Old)
    return New;
  return step({rebase(Path->Before, Old, New), Path->Member, Path->Stride});
}

/// Which element \p Subscript picks on the way to \p At, if that is plain; else nothing.
static std::string indexIn(const Place &At, const PathElement &Subscript) {
  const std::optional<int64_t> Offset = At.Offset.smallConstant();
  if (!Offset || !At.Row.empty() || Subscript.Stride <= 0 || !At.Object->Public->Strides.empty())
    return "";
  if (!Subscript.Before)
    return std::to_string(llvm::divideFloorSigned(*Offset, Subscript.Stride));
  for (const PathElement *Outer = Subscript.Before; Outer; Outer = Outer->Before)
    if (Outer->Member.empty())
      return "";
  const MemoryObject::MemberArray *Within = At.Object->memberArrayAt(*Offset);
  return Within ? std::to_string((*Offset - Within->Begin) / Subscript.Stride) : "";
}

static std::string spellUpTo(const Place &At, const PathElement *Last, bool Outside,
                             bool WithIndices) {
  const MemoryObject &Object = *At.Object;
  if (!Last)
    return Object.Public->Name;
  std::string Before = spellUpTo(At, Last->Before, Outside, WithIndices);
  if (Last->Member.empty())
    return Before + "[" + (WithIndices ? indexIn(At, *Last) : "") + "]";
  const auto [Member, Accessor] = Last->Member.split(' ');
  if (Before.empty() || Before == "this")
    return Member.str();
  const bool Arrow = !Last->Before && Object.Naming == MemoryObject::Spelled::Pointee;
  return Before + (Arrow ? "->" : ".") + (Outside && !Accessor.empty() ? Accessor : Member).str();
}

static std::string starOf(const Place &At) {
  return !At.Path && At.Object->Naming == MemoryObject::Spelled::Pointee ? "*" : "";
}

std::string spell(const Place &At, bool Outside) {
  return starOf(At) + spellUpTo(At, At.Path, Outside, /*WithIndices=*/true);
}

std::string spellFamily(const Place &At) {
  return starOf(At) + spellUpTo(At, At.Path, /*Outside=*/true, /*WithIndices=*/false);
}

} // namespace offload::evaluate
