#include "analyzer/frontend/models/stdlib/Vector.h"
#include "analyzer/frontend/models/kernels/Queues.h"
#include "analyzer/frontend/models/stdlib/Strings.h"
#include "analyzer/frontend/syntax/Blocks.h"
#include "analyzer/frontend/syntax/Destructors.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Value;

Vector::Vector(Call &Site, VectorKind Kind)
    : Site(Site), Lowerer(Site.Lowerer), Kind(Kind), Self(Site.self()),
      Element(typeArgument(ownerOf(Site))) {
  const auto Arguments = templateArguments(ownerOf(Site));
  if (Arguments.size() > 1 && apiName(Arguments[1].getAsType()) == "sycl::usm_allocator")
    this->Kind.AddressSpace = ir::Space::Managed;
}

void Vector::create(const Value &Count) {
  setElements(Lowerer, Self, Lowerer.allocate(Count * Lowerer.sizeOf(Element), Kind.AddressSpace),
              Count);
}

void Vector::reserve(const Value &Count) {
  ir::Stmt &Grown =
      Lowerer.emit(ir::StmtKind::Alloc, {Count * Lowerer.sizeOf(Element), dataOf(Lowerer, Self)});
  Grown.Number = static_cast<int64_t>(Kind.AddressSpace);
  Lowerer.assign(ir::slot(Self, "data()"), Lowerer.resultOf(Grown, ir::PointerType));
}

void Vector::resize(const Value &Count) {
  reserve(Count);
  Lowerer.assign(ir::slot(Self, "size()"), Count);
}

void Vector::mayMove(const Value &Old, const Value &New) {
  if (Kind.AddressSpace != ir::Space::Host)
    return;
  Value Reserved = ir::load(ir::slot(Self, "capacity()"), ir::SizeType);
  Reserved.Operands.push_back(ir::integer(0));
  Value Room = ir::derived(ir::Op::Max, ir::SizeType, {Old, std::move(Reserved)});
  Lowerer.branch(compare(ir::Op::Less, std::move(Room), New), [&] {
    Lowerer.branch(ir::derived("is full", ir::BoolType, {New}),
                   [&] { Lowerer.read(dataOf(Lowerer, Self), Old * Lowerer.sizeOf(Element)); });
  });
}

void Vector::destroy(const Value &Start, const Value &End) {
  if (Kind.AddressSpace == ir::Space::Device || syntax::onlyFreesMemory(Element))
    return;
  const Value Count = Lowerer.save((End ? End : size()) - Start);
  Lowerer.branch(compare(ir::Op::Less, ir::integer(0), Count),
                 [&] { Lowerer.destroyElements(at(Start), Count, Element); });
}

void Vector::release() {
  destroy(ir::integer(0));
  // CUDA and HIP free memory only once the device is idle.
  if (Kind.AddressSpace == ir::Space::Device ||
      (Kind.AddressSpace != ir::Space::Host && Lowerer.context().getLangOpts().CUDA))
    kernels::hostWaits(Lowerer, ir::WaitKind::Implied);
  Lowerer.release(dataOf(Lowerer, Self));
}

Value Vector::at(Value Index) const {
  return Lowerer.save(ir::index(dataOf(Lowerer, Self), std::move(Index), Lowerer.sizeOf(Element)));
}

void Vector::repeat(const Value &Start, const Value &Count, llvm::ArrayRef<Operand> Arguments) {
  const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
  const bool IsZero = Arguments.empty() && (Lowerer.isScalar(Element) || !Class ||
                                            Class->hasTrivialDefaultConstructor());
  if (IsZero || Kind.AddressSpace == ir::Space::Device)
    return Lowerer.fill(at(Start), Count * Lowerer.sizeOf(Element),
                        IsZero ? ir::integer(0) : ir::unknown(ir::IntType));
  Lowerer.countedLoop(
      Count, [&](const Value &Index) { constructAt(Site, at(Start + Index), Element, Arguments); });
}

void Vector::copy(const Value &Start, const Value &Count, const Sequence &From) {
  if (From.First && ASTContext::hasSameUnqualifiedType(From.Element, Element) &&
      (Lowerer.isScalar(Element) || Element.isTriviallyCopyableType(Lowerer.context())))
    return Lowerer.copy(at(Start), From.First, Count * Lowerer.sizeOf(Element),
                        Lowerer.typeOf(Element));
  auto One = [&](const Value &Index) {
    const Operand Source = From.Read(Index);
    constructAt(Site, at(Start + Index), Element, Source);
  };
  if (Kind.AddressSpace != ir::Space::Device)
    return Lowerer.countedLoop(Count, One);
  Lowerer.region(Site.mark(ir::RegionKind::Algorithm, Kind.Model), ir::integer(1),
                 [&] { Lowerer.parallelFor(ir::integer(0), Count, One); });
}

namespace {

/// The elements that a constructor, assign or insert is given.
struct Contents {
  Value Count = ir::integer(0);
  std::optional<Sequence> From;
  std::vector<Operand> Repeated;

  void writeTo(Vector &Target, const Value &Start) const {
    if (From)
      Target.copy(Start, Count, *From);
    else if (Count.Kind != ir::ValueKind::Integer || Count.Number != 0)
      Target.repeat(Start, Count, Repeated);
  }
};

/// Reads `n`, `n, value`, `first, last` or a container, from argument \p First on.
std::optional<Contents> contentsOf(Call &Site, size_t First, VectorKind Kind) {
  Lowering &Lowerer = Site.Lowerer;
  size_t End = Site.size();
  if (End > First && isa<CXXConstructorDecl>(Site.Callee) &&
      ASTContext::hasSameUnqualifiedType(Site.type(End - 1), typeArgument(ownerOf(Site), 1)))
    --End; // The allocator.
  if (End == First)
    return Contents();
  if (Site.type(First)->isIntegralOrEnumerationType()) {
    Contents Made{Lowerer.save(countOf(Site, First))};
    if (End > First + 1 && !Site.isDefault(First + 1))
      Made.Repeated = {Site.operand(First + 1)};
    return Made;
  }
  if (End == First + 1) {
    const std::optional<Elements> Other =
        elementsOf(Lowerer, {Site.address(First), writtenType(Site, First), true});
    if (!Other)
      return std::nullopt;
    return Contents{Lowerer.save(Other->Count), contiguous(Lowerer, Other->First, Other->Ty)};
  }
  std::optional<Sequence> From = Kind.Read(Site, Site.operand(First));
  const Value Count = From && From->LengthTo ? From->LengthTo(Site.operand(First + 1)) : Value();
  if (!Count)
    return std::nullopt;
  return Contents{Lowerer.save(Count), std::move(From)};
}

/// Something that is not followed has filled it.
Outcome unknownContents(Call &Site, VectorKind Kind) {
  Vector Own(Site, Kind);
  const Value Count = Site.Lowerer.save(ir::unknown(ir::SizeType));
  if (isa<CXXConstructorDecl>(Site.Callee))
    Own.create(Count);
  else
    Own.resize(Count);
  return Site.opaque(ir::Obstacle::Unsupported, "fills a vector from a source that is not followed",
                     /*Unbounded=*/true);
}

/// `u = step(u)` is read as a copy, so that u is one array on every trip of a loop around it.
bool keepsOwnMemory(const Call &Site, VectorKind Kind) {
  const clang::Expr *From = Site.expression(0);
  return Site.name() == "operator=" && Kind.AddressSpace == ir::Space::Host && From &&
         isa<MaterializeTemporaryExpr>(From->IgnoreParens()) &&
         typeArgument(ownerOf(Site)).isTriviallyCopyableType(Site.Lowerer.context());
}

/// Any other assignment to an element is taken to do what its destructor and a constructor would.
bool assignsPlainly(const Call &Site) {
  const CXXRecordDecl *Class = typeArgument(ownerOf(Site))->getAsCXXRecordDecl();
  return !Class || (Class->hasDefinition() && !Class->hasNonTrivialCopyAssignment() &&
                    !Class->hasNonTrivialMoveAssignment());
}

bool hasOwnAssignment(const Call &Site) {
  const CXXRecordDecl *Class = typeArgument(ownerOf(Site))->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() &&
         llvm::any_of(Class->methods(), [](const CXXMethodDecl *Method) {
           return Method->isCopyAssignmentOperator() && Method->isUserProvided();
         });
}

/// Elements that exist are assigned to, unless the vector has to grow.
void assignElements(Call &Site, Vector &Own, const Contents &New) {
  Lowering &Lowerer = Site.Lowerer;
  auto Assign = [&] {
    Own.destroy(New.Count);
    Lowerer.countedLoop(New.Count, [&](const Value &Index) {
      Lowerer.store(Own.at(Index), typeArgument(ownerOf(Site)), New.From->Read(Index));
    });
  };
  auto Construct = [&] {
    Own.destroy(ir::integer(0));
    Own.reserve(New.Count);
    New.writeTo(Own, ir::integer(0));
  };
  Lowerer.branch(compare(ir::Op::LessEqual, New.Count, Own.size()), Assign, Construct);
  Lowerer.assign(ir::slot(Site.self(), "size()"), New.Count);
}

Outcome replace(Call &Site, VectorKind Kind) {
  const bool Constructs = isa<CXXConstructorDecl>(Site.Callee);
  Vector Own(Site, Kind);
  if (Site.size() && isMovedFrom(Site, 0) && !keepsOwnMemory(Site, Kind) &&
      ASTContext::hasSameUnqualifiedType(Site.type(0), ownerOf(Site))) {
    const Value From = Site.address(0);
    if (!Constructs)
      Own.release();
    moveElements(Site.Lowerer, Site.self(), From);
    return Site.self();
  }
  auto Empty = [&] {
    if (!Constructs)
      Own.release();
    Own.create(ir::integer(0));
  };
  auto Append = [&](const Operand &Item) {
    const Value Old = Own.size();
    Own.resize(Old + ir::integer(1));
    constructAt(Site, Own.at(Old), typeArgument(ownerOf(Site)), Item);
  };
  if (Kind.AddressSpace == ir::Space::Host && readAll(Site, 0, Empty, Append))
    return Site.self();
  const std::optional<Contents> New = contentsOf(Site, 0, Kind);
  if (!New)
    return unknownContents(Site, Kind);
  if (Constructs) {
    Own.create(New->Count);
  } else if (New->From && hasOwnAssignment(Site)) {
    assignElements(Site, Own, *New);
    return Site.self();
  } else if (Kind.AddressSpace == ir::Space::Host && Site.Source &&
             syntax::blockOf(*Site.Source, Site.Lowerer.context())) {
    // Among vectors of one size, as in a time step, no memory moves.
    Site.Lowerer.branch(compare(ir::Op::NotEqual, Own.size(), New->Count),
                        [&] { Own.resize(New->Count); });
    const Value First = Own.at(ir::integer(0)), From = Site.Lowerer.save(New->From->First);
    const QualType Element = typeArgument(ownerOf(Site));
    Site.block([&] {
      Site.Lowerer.copy(First, From, New->Count * Site.Lowerer.sizeOf(Element),
                        Site.Lowerer.typeOf(Element));
    });
    return Site.self();
  } else {
    Own.destroy(assignsPlainly(Site) ? New->Count : ir::integer(0));
    Own.resize(New->Count);
  }
  New->writeTo(Own, ir::integer(0));
  return Site.self();
}

Outcome resize(Call &Site, VectorKind Kind) {
  Vector Own(Site, Kind);
  const std::optional<Contents> New = contentsOf(Site, 0, Kind);
  if (!New)
    return std::nullopt;
  const Value Old = Own.size();
  Own.destroy(New->Count);
  Own.mayMove(Old, New->Count);
  Own.resize(New->Count);
  Own.repeat(Old, New->Count - Old, New->Repeated);
  return Nothing;
}

Outcome append(Call &Site, VectorKind Kind) {
  Vector Own(Site, Kind);
  const std::vector<Operand> Arguments = operandsFrom(Site, 0);
  const QualType Element = typeArgument(ownerOf(Site));
  const Value Old = Own.size();
  Own.mayMove(Old, Old + ir::integer(1));
  Own.resize(Old + ir::integer(1));
  Value Place = Own.at(Old);
  if (Kind.AddressSpace == ir::Space::Device && Arguments.size() == 1)
    Site.Lowerer.copy(Place, Site.address(0), Site.Lowerer.sizeOf(Element));
  else
    constructAt(Site, Place, Element, Arguments);
  return Place;
}

Value indexOf(Call &Site, size_t Argument) {
  const Elements Own = ownElements(Site);
  return Site.Lowerer.save(
      ir::distance(Own.First, Site.scalar(Argument), bytesOf(Site.Lowerer.context(), Own.Ty)));
}

/// Moves the elements from index \p From on, of \p Size in all, to index \p To.
void shiftTail(Call &Site, Vector &Own, const Value &To, const Value &From, const Value &Size) {
  Site.Lowerer.copy(Own.at(To), Own.at(From),
                    (Size - From) * Site.Lowerer.sizeOf(typeArgument(ownerOf(Site))));
}

Outcome insert(Call &Site, VectorKind Kind) {
  Vector Own(Site, Kind);
  const bool IsOne = Site.name() == "emplace" ||
                     (Site.size() == 2 && apiName(Site.type(1)) != "std::initializer_list");
  const Value Start = indexOf(Site, 0);
  const std::optional<Contents> New =
      IsOne ? Contents{ir::integer(1), {}, operandsFrom(Site, 1)} : contentsOf(Site, 1, Kind);
  if (!New)
    return unknownContents(Site, Kind);
  const Value Old = Own.size();
  Own.mayMove(Old, Old + New->Count);
  Own.resize(Old + New->Count);
  shiftTail(Site, Own, Start + New->Count, Start, Old);
  New->writeTo(Own, Start);
  return Own.at(Start);
}

Outcome erase(Call &Site, VectorKind Kind) {
  Vector Own(Site, Kind);
  const Value Start = indexOf(Site, 0);
  const Value End = Site.size() == 2 ? indexOf(Site, 1) : Start + ir::integer(1), Old = Own.size();
  if (!assignsPlainly(Site))
    Own.destroy(Start, End);
  shiftTail(Site, Own, Start, End, Old);
  if (assignsPlainly(Site))
    Own.destroy(Old - (End - Start));
  Site.Lowerer.assign(ir::slot(Site.self(), "size()"), Old - (End - Start));
  return Own.at(Start);
}

Outcome shrink(Call &Site, VectorKind Kind) {
  Vector Own(Site, Kind);
  const Value Left = Site.name() == "clear" ? ir::integer(0) : Own.size() - ir::integer(1);
  Own.destroy(Left);
  Site.Lowerer.assign(ir::slot(Site.self(), "size()"), Left);
  return Nothing;
}

} // namespace

void addVector(Registry &Into, llvm::StringRef Class, VectorKind Kind) {
  auto TryWith = [Kind](Outcome (*Lower)(Call &, VectorKind)) -> Model {
    return [Kind, Lower](Call &Site) { return Lower(Site, Kind); };
  };
  addElementAccess(Into, Class);
  Into.add(constructorOf(Class), TryWith(replace));
  addEachIn(Into, Class, "operator= assign", TryWith(replace));
  addEachIn(Into, Class, "resize", TryWith(resize));
  addEachIn(Into, Class, "push_back emplace_back", TryWith(append));
  addEachIn(Into, Class, "insert emplace", TryWith(insert));
  addEachIn(Into, Class, "erase", TryWith(erase));
  addEachIn(Into, Class, "clear pop_back", TryWith(shrink));
  addEachIn(Into, Class, "get_allocator", [](Call &) { return Nothing; });
  addEachIn(Into, Class, "shrink_to_fit", [Kind](Call &Site) {
    Vector Own(Site, Kind);
    Own.reserve(Own.size());
    return Nothing;
  });
  addEachIn(Into, Class, "capacity max_size", [](Call &Site) { return Site.unknownResult(); });
  addEachIn(Into, Class, "reserve", [Kind](Call &Site) {
    Vector Own(Site, Kind);
    const Value Room =
        Site.Lowerer.save(ir::derived(ir::Op::Max, ir::SizeType, {countOf(Site, 0), Own.size()}));
    Own.mayMove(Own.size(), Room);
    Own.reserve(Room);
    Site.Lowerer.assign(ir::slot(Site.self(), "capacity()"), Room);
    return Nothing;
  });
  addEachIn(Into, Class, "swap", swapWithSelf);
  addEachIn(Into, Class, ("~" + Class.rsplit("::").second).str(), [Kind](Call &Site) {
    Vector(Site, Kind).release();
    return Nothing;
  });
}

} // namespace offload::frontend::models::stdlib
