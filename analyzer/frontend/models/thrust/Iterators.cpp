// The iterators that compute their elements. Each is a position, and the addresses of copies of
// what it was made from, which never change.

#include "analyzer/frontend/models/kernels/Records.h"
#include "analyzer/frontend/models/thrust/Thrust.h"

namespace offload::frontend::models::thrust {

using namespace clang;
using ir::Value;

namespace {

constexpr std::array<llvm::StringRef, 7> Kinds{"counting",    "constant", "discard", "transform",
                                               "permutation", "reverse",  "zip"};

/// "zip" for a zip_iterator; empty for any other type.
llvm::StringRef kindOf(QualType Ty) {
  const std::string Class = apiName(Ty);
  const auto *Found = llvm::find_if(Kinds, [&](llvm::StringRef Kind) {
    return Class == ("thrust::" + Kind + "_iterator").str();
  });
  return Found == Kinds.end() ? "" : *Found;
}

/// The types of what an iterator is made from, in the order of its constructor.
llvm::SmallVector<QualType, 2> partTypes(QualType Ty) {
  const llvm::StringRef Kind = kindOf(Ty);
  const QualType First = stdlib::typeArgument(Ty, 0), Second = stdlib::typeArgument(Ty, 1);
  if (Kind == "transform")
    return {Second, First};
  if (Kind == "permutation")
    return {First, Second};
  if (Kind == "counting" || Kind == "discard")
    return {};
  return {First};
}

Value positionOf(const Value &Iterator) { return kernels::numberIn(Iterator, "position"); }

Operand partOf(const Operand &Iterator, size_t Index) {
  return {kernels::pointerIn(Iterator.Val, "part" + llvm::Twine(Index)),
          partTypes(Iterator.Ty)[Index], true};
}

/// How far \p Last is from \p First.
Value lengthOf(Lowering &Lowerer, const Operand &First, const Operand &Last) {
  if (const QualType Element = stdlib::pointeeOf(Lowerer, First.Ty); !Element.isNull())
    return ir::distance(Lowerer.scalarOf(First), Lowerer.scalarOf(Last),
                        bytesOf(Lowerer.context(), Element));
  const llvm::StringRef Kind = kindOf(First.Ty);
  if (Kind.empty())
    return {};
  Value Moved = positionOf(Last.Val) - positionOf(First.Val);
  if (Kind == "counting" || Kind == "constant" || Kind == "discard")
    return Moved;
  const size_t Leading = Kind == "permutation" ? 1 : 0;
  Operand From = partOf(First, Leading), To = partOf(Last, Leading);
  if (Kind == "zip") {
    From = unpack(Lowerer, From).front();
    To = unpack(Lowerer, To).front();
  }
  Value Apart = Kind == "reverse" ? lengthOf(Lowerer, To, From) : lengthOf(Lowerer, From, To);
  return Apart ? std::move(Moved) + std::move(Apart) : Value();
}

std::optional<Sequence> zipped(Call &Site, const Operand &Iterator) {
  Lowering &Lowerer = Site.Lowerer;
  std::vector<Sequence> Parts;
  for (const Operand &Operand : unpack(Lowerer, partOf(Iterator, 0))) {
    std::optional<Sequence> Part = readSequence(Site, Operand);
    if (!Part || !Part->RandomAccess)
      return std::nullopt;
    Parts.push_back(std::move(*Part));
  }
  const QualType References = kernels::memberType(Iterator.Ty, "reference");
  return Sequence{.Read =
                      [&Lowerer, Parts, References](const Value &Index) {
                        std::vector<Operand> Elements;
                        for (const Sequence &Part : Parts)
                          Elements.push_back(Part.Read(Index));
                        return pack(Lowerer, References, Elements);
                      },
                  .Write =
                      [&Lowerer, Parts](const Value &Index, const Operand &New) {
                        for (const auto &[Part, Element] : llvm::zip(Parts, unpack(Lowerer, New)))
                          Part.Write(Index, Element);
                      },
                  .Element = kernels::memberType(Iterator.Ty, "value_type")};
}

/// The elements of \p Iterator as if it stood at position 0.
std::optional<Sequence> fromStart(Call &Site, const Operand &Iterator) {
  Lowering &Lowerer = Site.Lowerer;
  const llvm::StringRef Kind = kindOf(Iterator.Ty);
  const QualType Element = kernels::memberType(Iterator.Ty, "value_type");
  if (Kind == "zip")
    return zipped(Site, Iterator);
  if (Kind == "discard")
    return Sequence{
        .Read = [&Lowerer](const Value &Index) { return Operand{Index, Lowerer.context().LongTy}; },
        .Write = [](const Value &, const Operand &) {},
        .Element = Lowerer.context().LongTy};
  if (Kind == "counting")
    return stdlib::assignable(Lowerer, Element, [&Lowerer, Element](const Value &Index) {
      return Operand{Lowerer.save(Lowerer.convert(Index, Lowerer.typeOf(Element))), Element};
    });
  if (Kind == "constant")
    return stdlib::assignable(Lowerer, Element,
                              [Iterator](const Value &) { return partOf(Iterator, 0); });

  const std::optional<Sequence> Base = readSequence(Site, partOf(Iterator, 0));
  if (!Base || !Base->RandomAccess)
    return std::nullopt;
  if (Kind == "transform")
    return stdlib::assignable(Lowerer, Element, [&Lowerer, Base, Iterator](const Value &Index) {
      return invokeWithTuples(Lowerer, partOf(Iterator, 1), Base->Read(Index));
    });
  if (Kind == "reverse")
    return stdlib::reindexed(*Base, [](const Value &Index) { return ir::integer(-1) - Index; });
  const std::optional<Sequence> Map = readSequence(Site, partOf(Iterator, 1));
  if (!Map)
    return std::nullopt;
  return stdlib::reindexed(*Base, [&Lowerer, Map](const Value &Index) {
    return Lowerer.save(Lowerer.convert(Lowerer.scalarOf(Map->Read(Index)), ir::SizeType));
  });
}

void make(Call &Site, const Value &Place, QualType Ty) {
  Lowering &Lowerer = Site.Lowerer;
  if (Site.size() == 1 && kindOf(Site.type(0)) == kindOf(Ty) &&
      ASTContext::hasSameUnqualifiedType(Site.type(0), Ty))
    return Lowerer.copy(Place, Site.address(0), Lowerer.sizeOf(Ty));
  const llvm::SmallVector<QualType, 2> Parts = partTypes(Ty);
  const bool Spread = kindOf(Ty) == "zip" && Site.size() && !isTuple(Site.type(0));
  for (const auto &[Index, Part] : llvm::enumerate(Parts)) {
    const Value Copy = Spread ? pack(Lowerer, Part, stdlib::operandsFrom(Site, 0)).Val
                              : Lowerer.temporary(Part.getUnqualifiedType());
    if (!Spread && Index < Site.size() && Lowerer.isScalar(Part))
      Lowerer.store(Copy, Part, Site.operand(Index));
    else if (!Spread && Index < Site.size())
      Lowerer.copy(Copy, Site.address(Index), Lowerer.sizeOf(Part));
    kernels::setPointer(Lowerer, Place, Copy, "part" + llvm::Twine(Index));
  }
  const bool Starts =
      !Spread && Parts.size() < Site.size() && Site.type(Parts.size())->isRealType();
  kernels::setNumber(Lowerer, Place, "position",
                     Starts ? stdlib::countOf(Site, Parts.size()) : ir::integer(0));
}

/// Every operator that moves an iterator or a copy of it, as a member or not.
Outcome step(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const QualType Ty = Site.hasSelf() ? Site.selfType() : stdlib::writtenType(Site, 0);
  if (kindOf(Ty).empty() || (Site.size() && !Site.type(Site.size() - 1)->isIntegerType()))
    return std::nullopt;
  const Value Own = Site.hasSelf() ? Site.self() : Site.address(0);
  const bool Changes = Site.name() != "operator+" && Site.name() != "operator-";
  const Value Steps = Changes && !Site.name().ends_with("=")
                          ? ir::integer(1)
                          : stdlib::countOf(Site, Site.size() - 1);
  if (!Site.resultType()->isReferenceType())
    Lowerer.copy(Site.result(), Own, Lowerer.sizeOf(Ty));
  const Value Moved = Changes ? Own : Site.result();
  kernels::setNumber(
      Lowerer, Moved, "position",
      ir::derived(stdlib::arithmeticOf(Site), ir::SizeType, {positionOf(Moved), Steps}));
  return Site.resultType()->isReferenceType() ? Own : Nothing;
}

Outcome difference(Call &Site) {
  if (Site.size() != 2 || kindOf(stdlib::writtenType(Site, 0)).empty())
    return std::nullopt;
  const QualType Ty = stdlib::writtenType(Site, 0);
  const Operand Left{Site.address(0), Ty, true}, Right{Site.address(1), Ty, true};
  Value Length = Site.name() == "distance" ? lengthOf(Site.Lowerer, Left, Right)
                                           : lengthOf(Site.Lowerer, Right, Left);
  return Length ? Site.returning(std::move(Length)) : Site.unknownResult();
}

} // namespace

std::optional<Sequence> readSequence(Call &Site, const Operand &Iterator) {
  Lowering &Lowerer = Site.Lowerer;
  if (kindOf(Iterator.Ty).empty())
    return stdlib::readSequence(Site, Iterator);
  const std::optional<Sequence> Base = fromStart(Site, Iterator);
  if (!Base)
    return std::nullopt;
  const Value Start = Lowerer.save(positionOf(Iterator.Val));
  Sequence Made = stdlib::reindexed(*Base, [Start](const Value &Index) { return Start + Index; });
  Made.LengthTo = [&Lowerer, Iterator](const Operand &Last) {
    return lengthOf(Lowerer, Iterator, Last);
  };
  return Made;
}

void addIterators(Registry &Into) {
  for (const llvm::StringRef Kind : Kinds) {
    const std::string Class = ("thrust::" + Kind + "_iterator").str();
    Into.add({stdlib::constructorOf(Class), Class + "::operator="}, [](Call &Site) {
      make(Site, Site.self(), Site.selfType());
      return Site.self();
    });
    Into.add(("thrust::make_" + Kind + "_iterator").str(), [](Call &Site) {
      make(Site, Site.result(), Site.resultType());
      return Nothing;
    });
    addEachIn(Into, Class, "operator+ operator- operator+= operator-= operator++ operator--", step);
  }
  addEachIn(Into, "thrust", "operator+ operator-", step);
  addEachIn(Into, "thrust", "operator- distance", difference);
}

} // namespace offload::frontend::models::thrust
