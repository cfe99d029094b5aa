#include "analyzer/evaluate/Objects.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::evaluate {

const Thing::MemberArray *Thing::memberArrayAt(int64_t Offset) const {
  auto Found = llvm::find_if(MemberArrays, [&](const MemberArray &Each) {
    return Each.Begin <= Offset && Offset < Each.End;
  });
  return Found == MemberArrays.end() ? nullptr : &*Found;
}

bool Place::inArray() const {
  auto Fixed = Offset.smallConstant();
  return !Fixed || !Row.empty() || In->Indexed || In->memberArrayAt(*Fixed);
}

Thing &Objects::make(ir::Object::Storage Is, std::string Name, Thing::Spelled Naming,
                     LoopMask Loops, Time Born) {
  using enum ir::Object::Storage;
  Thing &Made = Things.emplace_back(
      Thing{.Naming = Naming, .Born = Born, .Defined = Is != Local && Is != Heap});
  Made.Address = Names.make(Symbol::Role::Object, Name, Loops);
  Made.Address->Code = static_cast<int64_t>(Tree.Objects.size());
  Made.Public = &Tree.Objects.emplace_back(
      ir::Object{.Id = static_cast<unsigned>(Tree.Objects.size()),
                 .Is = Is,
                 .Name = std::move(Name),
                 .In = Is == Foreign || Is == Rows ? ir::Space::Unknown : ir::Space::Host,
                 .Escapes = Is == Foreign || Is == Global});
  return Made;
}

/// A pointer that may lead to more places than this is not followed.
static constexpr size_t MaxTargets = 32;

void Objects::collect(const Expr &Pointer, const Expr &When, const Step *Path,
                      llvm::SmallVector<Target, 1> &Into) {
  if (!Pointer.hasAddress() || When == 0 || Into.size() > MaxTargets)
    return;
  std::optional<Expr> Base;
  for (const Term &Each : Pointer.terms())
    if (llvm::any_of(Each.Factors, [](const Expr &Factor) { return Factor.hasAddress(); })) {
      if (Base || Each.Factors.size() != 1 || Each.Coefficient != Pointer.denominator())
        return;
      Base = Each.Factors[0];
    }
  if (!Base)
    return;
  const Expr Offset = keepTerms(Pointer, [&](const Term &Each) {
    return Each.Factors.size() != 1 || Each.Factors[0] != *Base;
  });
  if (Base->is(Expr::Kind::Address)) {
    Into.push_back({When,
                    {&Things[Base->symbol()->Code],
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

llvm::SmallVector<Target, 1> Objects::targets(const Value &Pointer) {
  constexpr unsigned MaxChoiceHeight = 40;
  llvm::SmallVector<Target, 1> Found;
  if (Pointer.Is.is(Expr::Kind::Select) && Pointer.Is.height() > MaxChoiceHeight)
    return Found;
  collect(Pointer.Is, 1, Pointer.Path, Found);
  if (Found.size() > MaxTargets)
    Found.clear();
  return Found;
}

std::optional<Place> Objects::only(const Value &Pointer) {
  auto Found = targets(Pointer);
  return Found.size() == 1 ? std::optional(std::move(Found[0].At)) : std::nullopt;
}

const Step *Objects::step(const Step &Wanted) {
  const Step *&Known = KnownSteps[{Wanted.Before, Wanted.Member.data(), Wanted.Stride}];
  if (!Known)
    Known = &Steps.emplace_back(Wanted);
  return Known;
}

const Step *Objects::member(const Step *Before, llvm::StringRef Name) {
  return Name.empty() ? Before : step({Before, Name, 0});
}

const Step *Objects::subscript(const Step *Before, int64_t Stride) {
  return step({Before && Before->Member.empty() ? Before->Before : Before, {}, Stride});
}

const Step *Objects::rebase(const Step *Path, const Step *Old, const Step *New) {
  if (!Path || Path == Old)
    return New;
  return step({rebase(Path->Before, Old, New), Path->Member, Path->Stride});
}

/// Which element \p Subscript picks on the way to \p At, if that is plain; else nothing.
static std::string indexIn(const Place &At, const Step &Subscript) {
  const std::optional<int64_t> Offset = At.Offset.smallConstant();
  if (!Offset || !At.Row.empty() || Subscript.Stride <= 0 || !At.In->Public->Strides.empty())
    return "";
  if (!Subscript.Before)
    return std::to_string(llvm::divideFloorSigned(*Offset, Subscript.Stride));
  for (const Step *Outer = Subscript.Before; Outer; Outer = Outer->Before)
    if (Outer->Member.empty())
      return "";
  const Thing::MemberArray *Within = At.In->memberArrayAt(*Offset);
  return Within ? std::to_string((*Offset - Within->Begin) / Subscript.Stride) : "";
}

static std::string spellUpTo(const Place &At, const Step *Last, bool Outside, bool WithIndices) {
  const Thing &In = *At.In;
  if (!Last)
    return In.Public->Name;
  std::string Before = spellUpTo(At, Last->Before, Outside, WithIndices);
  if (Last->Member.empty())
    return Before + "[" + (WithIndices ? indexIn(At, *Last) : "") + "]";
  const auto [Member, Accessor] = Last->Member.split(' ');
  if (Before.empty() || Before == "this")
    return Member.str();
  const bool Arrow = !Last->Before && In.Naming == Thing::Spelled::Pointee;
  return Before + (Arrow ? "->" : ".") + (Outside && !Accessor.empty() ? Accessor : Member).str();
}

static std::string starOf(const Place &At) {
  return !At.Path && At.In->Naming == Thing::Spelled::Pointee ? "*" : "";
}

std::string spell(const Place &At, bool Outside) {
  return starOf(At) + spellUpTo(At, At.Path, Outside, /*WithIndices=*/true);
}

std::string spellFamily(const Place &At) {
  return starOf(At) + spellUpTo(At, At.Path, /*Outside=*/true, /*WithIndices=*/false);
}

} // namespace offload::evaluate
