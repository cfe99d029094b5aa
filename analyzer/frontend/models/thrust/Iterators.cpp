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
llvm::StringRef kindOf(QualType Of) {
  const std::string Class = apiName(Of);
  const auto *Found = llvm::find_if(Kinds, [&](llvm::StringRef Kind) {
    return Class == ("thrust::" + Kind + "_iterator").str();
  });
  return Found == Kinds.end() ? "" : *Found;
}

/// The types of what an iterator is made from, in the order of its constructor.
llvm::SmallVector<QualType, 2> partTypes(QualType Of) {
  const llvm::StringRef Kind = kindOf(Of);
  const QualType First = stdlib::typeArgument(Of, 0), Second = stdlib::typeArgument(Of, 1);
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
  return {kernels::pointerIn(Iterator.Is, "part" + llvm::Twine(Index)),
          partTypes(Iterator.Of)[Index], true};
}

/// How far \p Last is from \p First.
Value lengthOf(Lowering &In, const Operand &First, const Operand &Last) {
  if (const QualType Element = stdlib::pointeeOf(In, First.Of); !Element.isNull())
    return ir::distance(In.scalarOf(First), In.scalarOf(Last), bytesOf(In.context(), Element));
  const llvm::StringRef Kind = kindOf(First.Of);
  if (Kind.empty())
    return {};
  Value Moved = positionOf(Last.Is) - positionOf(First.Is);
  if (Kind == "counting" || Kind == "constant" || Kind == "discard")
    return Moved;
  const size_t Leading = Kind == "permutation" ? 1 : 0;
  Operand From = partOf(First, Leading), To = partOf(Last, Leading);
  if (Kind == "zip") {
    From = unpack(In, From).front();
    To = unpack(In, To).front();
  }
  Value Apart = Kind == "reverse" ? lengthOf(In, To, From) : lengthOf(In, From, To);
  return Apart ? std::move(Moved) + std::move(Apart) : Value();
}

std::optional<Sequence> zipped(Call &Site, const Operand &Iterator) {
  Lowering &In = Site.In;
  std::vector<Sequence> Parts;
  for (const Operand &Each : unpack(In, partOf(Iterator, 0))) {
    std::optional<Sequence> Part = readSequence(Site, Each);
    if (!Part || !Part->RandomAccess)
      return std::nullopt;
    Parts.push_back(std::move(*Part));
  }
  const QualType References = kernels::memberType(Iterator.Of, "reference");
  return Sequence{.Read =
                      [&In, Parts, References](const Value &Index) {
                        std::vector<Operand> Elements;
                        for (const Sequence &Part : Parts)
                          Elements.push_back(Part.Read(Index));
                        return pack(In, References, Elements);
                      },
                  .Write =
                      [&In, Parts](const Value &Index, const Operand &New) {
                        for (const auto &[Part, Element] : llvm::zip(Parts, unpack(In, New)))
                          Part.Write(Index, Element);
                      },
                  .Element = kernels::memberType(Iterator.Of, "value_type")};
}

/// The elements of \p Iterator as if it stood at position 0.
std::optional<Sequence> fromStart(Call &Site, const Operand &Iterator) {
  Lowering &In = Site.In;
  const llvm::StringRef Kind = kindOf(Iterator.Of);
  const QualType Element = kernels::memberType(Iterator.Of, "value_type");
  if (Kind == "zip")
    return zipped(Site, Iterator);
  if (Kind == "discard")
    return Sequence{
        .Read = [&In](const Value &Index) { return Operand{Index, In.context().LongTy}; },
        .Write = [](const Value &, const Operand &) {},
        .Element = In.context().LongTy};
  if (Kind == "counting")
    return stdlib::assignable(In, Element, [&In, Element](const Value &Index) {
      return Operand{In.save(In.convert(Index, In.typeOf(Element))), Element};
    });
  if (Kind == "constant")
    return stdlib::assignable(In, Element,
                              [Iterator](const Value &) { return partOf(Iterator, 0); });

  const std::optional<Sequence> Base = readSequence(Site, partOf(Iterator, 0));
  if (!Base || !Base->RandomAccess)
    return std::nullopt;
  if (Kind == "transform")
    return stdlib::assignable(In, Element, [&In, Base, Iterator](const Value &Index) {
      return invokeWithTuples(In, partOf(Iterator, 1), Base->Read(Index));
    });
  if (Kind == "reverse")
    return stdlib::reindexed(*Base, [](const Value &Index) { return ir::integer(-1) - Index; });
  const std::optional<Sequence> Map = readSequence(Site, partOf(Iterator, 1));
  if (!Map)
    return std::nullopt;
  return stdlib::reindexed(*Base, [&In, Map](const Value &Index) {
    return In.save(In.convert(In.scalarOf(Map->Read(Index)), ir::SizeType));
  });
}

void make(Call &Site, const Value &Place, QualType Of) {
  Lowering &In = Site.In;
  if (Site.size() == 1 && kindOf(Site.type(0)) == kindOf(Of) &&
      ASTContext::hasSameUnqualifiedType(Site.type(0), Of))
    return In.copy(Place, Site.address(0), In.sizeOf(Of));
  const llvm::SmallVector<QualType, 2> Parts = partTypes(Of);
  const bool Spread = kindOf(Of) == "zip" && Site.size() && !isTuple(Site.type(0));
  for (const auto &[Index, Part] : llvm::enumerate(Parts)) {
    const Value Copy = Spread ? pack(In, Part, stdlib::operandsFrom(Site, 0)).Is
                              : In.temporary(Part.getUnqualifiedType());
    if (!Spread && Index < Site.size() && In.isScalar(Part))
      In.store(Copy, Part, Site.operand(Index));
    else if (!Spread && Index < Site.size())
      In.copy(Copy, Site.address(Index), In.sizeOf(Part));
    kernels::setPointer(In, Place, Copy, "part" + llvm::Twine(Index));
  }
  const bool Starts =
      !Spread && Parts.size() < Site.size() && Site.type(Parts.size())->isRealType();
  kernels::setNumber(In, Place, "position",
                     Starts ? stdlib::countOf(Site, Parts.size()) : ir::integer(0));
}

/// Every operator that moves an iterator or a copy of it, as a member or not.
Outcome step(Call &Site) {
  Lowering &In = Site.In;
  const QualType Of = Site.hasSelf() ? Site.selfType() : stdlib::writtenType(Site, 0);
  if (kindOf(Of).empty() || (Site.size() && !Site.type(Site.size() - 1)->isIntegerType()))
    return std::nullopt;
  const Value Own = Site.hasSelf() ? Site.self() : Site.address(0);
  const bool Changes = Site.name() != "operator+" && Site.name() != "operator-";
  const Value Steps = Changes && !Site.name().ends_with("=")
                          ? ir::integer(1)
                          : stdlib::countOf(Site, Site.size() - 1);
  if (!Site.resultType()->isReferenceType())
    In.copy(Site.result(), Own, In.sizeOf(Of));
  const Value Moved = Changes ? Own : Site.result();
  kernels::setNumber(
      In, Moved, "position",
      ir::derived(stdlib::arithmeticOf(Site), ir::SizeType, {positionOf(Moved), Steps}));
  return Site.resultType()->isReferenceType() ? Own : Nothing;
}

Outcome difference(Call &Site) {
  if (Site.size() != 2 || kindOf(stdlib::writtenType(Site, 0)).empty())
    return std::nullopt;
  const QualType Of = stdlib::writtenType(Site, 0);
  const Operand Left{Site.address(0), Of, true}, Right{Site.address(1), Of, true};
  Value Length =
      Site.name() == "distance" ? lengthOf(Site.In, Left, Right) : lengthOf(Site.In, Right, Left);
  return Length ? Site.returning(std::move(Length)) : Site.unknownResult();
}

} // namespace

std::optional<Sequence> readSequence(Call &Site, const Operand &Iterator) {
  Lowering &In = Site.In;
  if (kindOf(Iterator.Of).empty())
    return stdlib::readSequence(Site, Iterator);
  const std::optional<Sequence> Base = fromStart(Site, Iterator);
  if (!Base)
    return std::nullopt;
  const Value Start = In.save(positionOf(Iterator.Is));
  Sequence Made = stdlib::reindexed(*Base, [Start](const Value &Index) { return Start + Index; });
  Made.LengthTo = [&In, Iterator](const Operand &Last) { return lengthOf(In, Iterator, Last); };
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
