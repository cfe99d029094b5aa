// Accessors of buffers and of local memory, and the pointers that they give.

#include "analyzer/frontend/models/stdlib/Stdlib.h"
#include "analyzer/frontend/models/sycl/Sycl.h"

#include "clang/Lex/Lexer.h"

namespace offload::frontend::models::sycl {

using namespace clang;
using ir::Value;
using Phase = ir::MapRequest::Phase;

namespace {

/// Elements from data() to the one that subscripts count from, and in a step of each subscript.
constexpr llvm::StringLiteral Origin = "get_offset()", Strides[] = {"stride(0)", "stride(1)"};
constexpr llvm::StringLiteral Discards = "no_init";

/// What an accessor's type says.
struct Access {
  explicit Access(QualType Ty) : Element(typeArguments(Ty).front()), Dimensions(dimensionsOf(Ty)) {
    const auto Arguments = templateArguments(Ty);
    Mode = Arguments.size() > 2 ? enumeratorName(Arguments[2]) : "read_write";
    Target = Arguments.size() > 3 ? enumeratorName(Arguments[3]) : className(Ty);
  }

  bool isLocal() const { return Target.starts_with("local"); }
  bool isOnHost() const { return Target.starts_with("host"); }
  bool writes() const { return Mode != "read" && !Element.isConstQualified(); }

  QualType Element;
  unsigned Dimensions;
  llvm::StringRef Mode, Target;
};

/// Whether the command group that is given the handler in \p Source ends in a task for the host.
bool isForHostTask(const Lowering &Lowerer, const clang::Expr *Source) {
  const auto *Named = Source ? dyn_cast<DeclRefExpr>(Source->IgnoreParenImpCasts()) : nullptr;
  const auto *Group = Named ? dyn_cast<FunctionDecl>(Named->getDecl()->getDeclContext()) : nullptr;
  // A task that asks for the backend's own pointer hands it to a library on the device.
  return Group && mayCall(Lowerer.unit(), *Group, "host_task") &&
         !mayCall(Lowerer.unit(), *Group, "get_native_mem");
}

/// The edit that keeps an accessor from bringing the old values: no_init, or a discard mode.
std::optional<Remark> discardingEdit(Call &Site, const Access &Kind) {
  const ASTContext &Context = Site.Lowerer.context();
  Locator &Places = Site.Lowerer.unit().locator();
  const auto *Called = dyn_cast_or_null<CallExpr>(Site.Source);
  const auto *Method = Called ? dyn_cast<MemberExpr>(Called->getCallee()) : nullptr;
  if (Method && Method->hasExplicitTemplateArgs()) {
    const TemplateArgumentLoc &Mode = Method->template_arguments().front();
    const SourceRange Word(Mode.getSourceRange().getEnd());
    const bool IsSpelled =
        Lexer::getSourceText(CharSourceRange::getTokenRange(Word), Context.getSourceManager(),
                             Context.getLangOpts()) == Kind.Mode;
    if (!IsSpelled || Kind.Mode == "atomic")
      return std::nullopt;
    return Remark{Places.over(Word), ("discard_" + Kind.Mode).str()};
  }
  if (!Site.Source || givenArguments(Site) == 0 || findArgument(Site, "sycl::property_list"))
    return std::nullopt;

  // The property is spelled as the tag before it is: "sycl::write_only", or "write_only".
  const clang::Expr *Last = Site.expression(givenArguments(Site) - 1);
  const llvm::StringRef Text =
      Lexer::getSourceText(CharSourceRange::getTokenRange(Last->getSourceRange()),
                           Context.getSourceManager(), Context.getLangOpts());
  llvm::StringRef Scope = Text;
  if (!Scope.consume_back("write_only") && !Scope.consume_back("read_write"))
    Scope = "sycl::";
  if (Text.empty())
    return std::nullopt;
  return Remark{Places.over(Last->getSourceRange()), (Text + ", " + Scope + Discards).str()};
}

ir::MapRequest acquisition(const Access &Kind, bool OnHost, bool Discarding) {
  return {.When = OnHost ? Phase::AcquireOnHost : Phase::AcquireOnDevice,
          .To = !Discarding && !Kind.Mode.starts_with("discard"),
          .From = Kind.writes()};
}

/// An accessor discards only what is in its range, so the rest of the buffer still has to come.
void acquireRange(Lowering &Lowerer, const Value &Place, const Access &Kind,
                  ir::MapRequest Request) {
  if (Request.To)
    return mapBuffer(Lowerer, Place, std::move(Request));
  Lowerer.branch(
      isEqual(product(rangeOf(Place, Kind.Dimensions)) * Lowerer.sizeOf(Kind.Element),
              numberIn(Place, "byte_size()")),
      [&] { mapBuffer(Lowerer, Place, Request); },
      [&] {
        Request.To = true;
        mapBuffer(Lowerer, Place, Request);
      });
}

void setShape(Lowering &Lowerer, const Value &Place, const Point &Range,
              llvm::ArrayRef<Value> Whole) {
  for (const auto &[Slot, Extent] : llvm::zip(rangeOf(Place, Range.size()), Range))
    Lowerer.assign(Slot.Operands.front(), Extent);
  for (const size_t Item : llvm::seq(Whole.size() - 1))
    setNumber(Lowerer, Place, Strides[Item], product(Whole.drop_front(Item + 1)));
}

Outcome makeLocal(Call &Site, const Access &Kind) {
  Lowering &Lowerer = Site.Lowerer;
  const auto Size = findArgument(Site, "sycl::range");
  const Point Range = Size ? pointIn(Lowerer, Site.operand(*Size)) : Point{ir::integer(1)};
  setPointer(Lowerer, Site.self(),
             Lowerer.allocate(product(Range) * Lowerer.sizeOf(Kind.Element), ir::Space::Group));
  setNumber(Lowerer, Site.self(), Origin, ir::integer(0));
  setShape(Lowerer, Site.self(), Range, Range);
  return Nothing;
}

/// The call's other arguments may be a handler, a range, an offset, a tag and properties.
Outcome makeAccessor(Call &Site, const Value &Place, const Access &Kind, const Value &Buffer,
                     const clang::Expr *Named) {
  Lowering &Lowerer = Site.Lowerer;
  const Point Whole = rangeOf(Buffer, Kind.Dimensions);
  // get_access hands an integer on to the range's constructor.
  const auto Range = findArgument(
      Site, [](QualType Ty) { return apiName(Ty) == "sycl::range" || Ty->isIntegerType(); });
  const auto Offset = findArgument(Site, "sycl::id");
  const auto Handler = findArgument(Site, "sycl::handler");
  const bool Discarding = hasProperty(Site, Discards) || hasProperty(Site, "noinit");

  setPointer(Lowerer, Place, pointerIn(Buffer));
  setNumber(Lowerer, Place, "byte_size()", numberIn(Buffer, "byte_size()"));
  setNumber(Lowerer, Place, Origin,
            Offset ? linearise(pointIn(Lowerer, Site.operand(*Offset)), Whole) : ir::integer(0));
  setShape(Lowerer, Place, Range ? pointIn(Lowerer, Site.operand(*Range)) : Whole, Whole);
  if (!Handler && !Kind.isOnHost()) { // A placeholder, until a handler requires it.
    setNumber(Lowerer, Place, Discards, ir::integer(Discarding));
    return Nothing;
  }

  ir::MapRequest Request = acquisition(
      Kind, Kind.isOnHost() || isForHostTask(Lowerer, Site.expression(*Handler)), Discarding);
  Request.Name = variableName(Named);
  Request.Item = Site.Where;
  if (const auto Edit = Request.To && Request.From ? discardingEdit(Site, Kind) : std::nullopt) {
    Request.Wording.Retypes.resize(ir::MapWording::Forms);
    Request.Wording.Retypes[ir::MapWording::From] = *Edit;
  }
  Range ? acquireRange(Lowerer, Place, Kind, std::move(Request))
        : mapBuffer(Lowerer, Place, std::move(Request));
  return Nothing;
}

Outcome construct(Call &Site) {
  if (givenArguments(Site) == 0)
    return Nothing;
  const Access Kind(Site.selfType());
  if (Kind.isLocal())
    return makeLocal(Site, Kind);
  if (apiName(Site.type(0)) != "sycl::buffer")
    return std::nullopt;
  return makeAccessor(Site, Site.self(), Kind, Site.address(0), Site.expression(0));
}

Outcome getAccess(Call &Site) {
  const auto *Called = dyn_cast_or_null<CXXMemberCallExpr>(Site.Source);
  return makeAccessor(Site, Site.result(), Access(Site.resultType()), Site.self(),
                      Called ? Called->getImplicitObjectArgument() : nullptr);
}

Outcome require(Call &Site) {
  const Access Kind(Site.type(0));
  const Value Place = Site.address(0);
  const auto *Called = dyn_cast_or_null<CXXMemberCallExpr>(Site.Source);
  const bool OnHost = Called && isForHostTask(Site.Lowerer, Called->getImplicitObjectArgument());
  auto Acquire = [&](bool Discarding) {
    ir::MapRequest Request = acquisition(Kind, OnHost || Kind.isOnHost(), Discarding);
    Request.Name = variableName(Site.expression(0));
    acquireRange(Site.Lowerer, Place, Kind, std::move(Request));
  };
  Site.Lowerer.branch(
      isSet(loadOr(ir::slot(Place, Discards), ir::integer(0))), [&] { Acquire(true); },
      [&] { Acquire(false); });
  return Nothing;
}

/// Hands back \p Element as a reference, a pointer, its value, or an atomic that refers to it.
Outcome giveElement(Call &Site, Value Element) {
  Lowering &Lowerer = Site.Lowerer;
  const QualType Result = Site.resultType();
  if (Result->isReferenceType() || Lowerer.typeOf(Result).isPointer())
    return Element;
  if (Lowerer.isScalar(Result))
    return ir::load(std::move(Element), Lowerer.typeOf(Result), Site.Where);
  if (apiName(Result) == "sycl::atomic")
    setPointer(Lowerer, Site.result(), std::move(Element));
  else
    Lowerer.copy(Site.result(), std::move(Element), Lowerer.sizeOf(Result));
  return Nothing;
}

bool isAccessor(QualType Ty) {
  return apiName(Ty).starts_with("sycl::") && className(Ty).ends_with("accessor");
}

/// The class in which an implementation keeps the subscripts so far.
bool isPartlySubscripted(QualType Ty) {
  return apiName(Ty).starts_with("sycl::") && className(Ty).contains_insensitive("subscript");
}

Outcome firstElement(Call &Site) {
  if (!Site.resultType()->isReferenceType() && !Site.Lowerer.isScalar(Site.resultType()))
    return std::nullopt;
  const Access Kind(Site.selfType());
  Value Offset = originOf(Site.self());
  if (Site.name().ends_with("end"))
    Offset = Offset + product(rangeOf(Site.self(), Kind.Dimensions));
  return giveElement(Site, elementAt(Site.Lowerer, pointerIn(Site.self()), Offset, Kind.Element));
}

Outcome constructPointer(Call &Site) {
  if (Site.size() != 1 || !isAccessor(Site.type(0)))
    return std::nullopt;
  Site.Lowerer.assign(Site.self(), pointerIn(Site.address(0)));
  return Nothing;
}

} // namespace

Value originOf(const Value &Place) { return loadOr(ir::slot(Place, Origin), ir::integer(0)); }

void forEachRun(Lowering &Lowerer, const Value &Place, unsigned Dimensions, Run Visit) {
  const Point Range = rangeOf(Place, Dimensions);
  auto Whole = [&] { Visit(originOf(Place), ir::integer(0), product(Range)); };
  if (Dimensions == 1)
    return Whole();
  auto Stride = [&](size_t Dimension) { return numberIn(Place, Strides[Dimension]); };
  Lowerer.branch(isEqual(Stride(0), product(llvm::ArrayRef(Range).drop_front())), Whole, [&] {
    Lowerer.countedLoop(Range[0], [&](const Value &Outer) {
      const Value First = Lowerer.save(originOf(Place) + Outer * Stride(0));
      if (Dimensions == 2)
        return Visit(First, Outer * Range[1], Range[1]);
      Lowerer.countedLoop(Range[1], [&](const Value &Inner) {
        Visit(First + Inner * Stride(1), (Outer * Range[1] + Inner) * Range[2], Range[2]);
      });
    });
  });
}

bool hasProperty(const Call &Site, llvm::StringRef Name) {
  return llvm::any_of(llvm::seq(givenArguments(Site)), [&](size_t Index) {
    return anyStatement(Site.expression(Index), [&](const Stmt &Part) {
      const auto *Typed = dyn_cast<clang::Expr>(&Part);
      return Typed && className(Typed->getType()) == Name;
    });
  });
}

Outcome subscript(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  if (Site.name() != "operator[]" ||
      !(isAccessor(Site.selfType()) || isPartlySubscripted(Site.selfType())))
    return std::nullopt;
  const Value Self = Site.self();
  const Point At = pointIn(Lowerer, Site.operand(0));
  const bool IsPartial = isPartlySubscripted(Site.resultType());
  Value Offset = originOf(Self);
  for (const auto &[Dimension, Index] : llvm::enumerate(At))
    Offset = std::move(Offset) + (IsPartial || Dimension + 1 < At.size()
                                      ? Index * numberIn(Self, Strides[Dimension])
                                      : Index);
  if (IsPartial) {
    setPointer(Lowerer, Site.result(), pointerIn(Self));
    setNumber(Lowerer, Site.result(), Origin, std::move(Offset));
    if (isAccessor(Site.selfType()) && dimensionsOf(Site.selfType()) == 3)
      setNumber(Lowerer, Site.result(), Strides[0], numberIn(Self, Strides[1]));
    return Nothing;
  }
  const QualType Result = Site.resultType();
  const bool IsAtomic = apiName(Result) == "sycl::atomic";
  return giveElement(Site, elementAt(Lowerer, pointerIn(Self), std::move(Offset),
                                     IsAtomic ? typeArguments(Result).front() : Result));
}

void addAccessors(Registry &Into) {
  const llvm::StringRef Classes[] = {"sycl::accessor", "sycl::host_accessor",
                                     "sycl::local_accessor"};
  for (const llvm::StringRef Class : Classes) {
    const std::string Constructor = (Class + Class.substr(strlen("sycl"))).str();
    Into.add(Constructor, copyHandle);
    Into.add(Constructor, construct);
  }
  Into.add({"sycl::buffer::get_access", "sycl::buffer::get_host_access"}, getAccess);
  Into.add("sycl::handler::require", require);
  // An accessor of no dimensions stands for its one element.
  Into.addMembers(Classes, {"operator="}, [](Call &Site) -> Outcome {
    const QualType Element = typeArguments(Site.selfType()).front();
    if (!ASTContext::hasSameUnqualifiedType(Site.type(0), Element))
      return std::nullopt;
    Site.Lowerer.store(pointerIn(Site.self()), Element, Site.operand(0));
    return Site.self();
  });
  Into.addMembers(Classes, {"operator cast", "begin", "end", "cbegin", "cend"}, firstElement);
  Into.addMembers(Classes, {"get_pointer", "get_multi_ptr"},
                  [](Call &Site) { return pointerIn(Site.self()); });

  Into.add("sycl::multi_ptr::multi_ptr", constructPointer);
  stdlib::addPointerClass(Into, "sycl::multi_ptr", "sycl");
  Into.addMembers(
      {"sycl::multi_ptr"}, {"get", "get_raw", "get_decorated", "operator cast"},
      [](Call &Site) { return Site.returning(ir::load(Site.self(), ir::PointerType)); });
  Into.add({"sycl::address_space_cast", "sycl::make_ptr"},
           [](Call &Site) { return Site.scalar(0); });
}

} // namespace offload::frontend::models::sycl
