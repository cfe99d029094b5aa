#include "analyzer/polyhedral/Footprint.h"
#include "analyzer/polyhedral/nest/Largest.h"
#include "analyzer/polyhedral/sets/Hull.h"
#include "analyzer/polyhedral/sets/Size.h"
#include "analyzer/polyhedral/sets/Traffic.h"
#include "analyzer/symbolic/Print.h"
#include "analyzer/symbolic/SectionText.h"

namespace offload::polyhedral {
namespace {

/// Before the largest execution is taken.
Span spanOf(Workspace &Shared, const Setting &Env, const ir::Object &Target, const ByteSet &Bytes) {
  const auto &Found = hullAround(Shared, Env, Bytes, HullFit::Tight);
  Span Made{Found && Bytes.root() ? std::optional(Found->Ends) : std::nullopt};
  if (!Found || Target.Kind == ir::Object::Storage::Rows) {
    Made.Bytes = bytesOf(Shared, Env, Bytes);
  } else {
    Made.Bytes = Found->Precision;
    Made.Bytes.Formula = select(Found->Occupied, Found->Ends.End - Found->Ends.Begin, 0);
  }
  return Made;
}

Span spanAround(Workspace &Shared, const Setting &Env, const ObjectTraffic &Uses, const Span &Read,
                const Span &Written) {
  auto HasEnds = [&](const Span &Part) {
    return Part.Hull && Shared.Sizes.apply(Part.Bytes.Formula) != 0;
  };
  if (!HasEnds(Read) || !HasEnds(Written) || Uses.Read.isSameAs(Uses.Written) ||
      Uses.Target->Kind == ir::Object::Storage::Rows)
    return spanOf(Shared, Env, *Uses.Target, Uses.Read | Uses.Written);
  Span Both{
      Section{min(Read.Hull->Begin, Written.Hull->Begin), max(Read.Hull->End, Written.Hull->End)},
      Read.Bytes + Written.Bytes};
  Both.Bytes.Formula = Both.Hull->bytes();
  return Both;
}

bool isAllOf(const Quantity &Part, const Quantity &Whole, const Bindings &Sizes) {
  if (Part.Exactness != Bound::Exact || Whole.Exactness != Bound::Exact)
    return false;
  return Sizes.apply(leadingPiece(Whole.Formula, Sizes) - leadingPiece(Part.Formula, Sizes)) == 0;
}

/// Whatever a kernel's subscripts are, they stay within \p Target. An extent that is not in sight
/// gets a name that --param takes: "size(x[])", in elements.
Quantity wholeArray(const ir::Object &Target, Quantity Failed) {
  const bool HasExtent =
      Target.Bytes && Target.Kind != ir::Object::Storage::Rows && !Target.Bytes->loops();
  if (!HasExtent && (Target.ElementBytes == 0 || Target.Name.empty()))
    return Failed;
  const Expr Elements(std::make_shared<Symbol>(Symbol{.Id = mixHash(Target.Id, 's'),
                                                      .Kind = Symbol::Role::Size,
                                                      .Name = "size(" + Target.Name + "[])",
                                                      .Where = Target.Declared}));
  Failed.Formula = HasExtent ? *Target.Bytes : Elements * Target.ElementBytes;
  Failed.Exactness = Bound::Upper;
  return Failed;
}

/// If the sum is too much to maximise, the parts' own maxima still limit it.
Quantity largestTotal(Workspace &Shared, const Traffic &Moved, bool IsKernel, int64_t Scalars,
                      Quantity ObjectTraffic::*Part) {
  Quantity Sum = Moved.Precision;
  Sum.Formula = Scalars;
  Quantity Limit = Sum;
  for (const ObjectTraffic &Object : Moved.Objects)
    Sum = Sum + Object.*Part;
  Quantity Largest = largestWithin(Shared, *Moved.Around, Sum);
  if (Largest.Exactness != Bound::Unknown || Limit.Exactness == Bound::Unknown ||
      (Sum.Exactness == Bound::Unknown && !IsKernel))
    return Largest;
  for (const ObjectTraffic &Object : Moved.Objects) {
    Quantity Own = largestWithin(Shared, *Moved.Around, Object.*Part);
    if (IsKernel && Own.Exactness == Bound::Unknown && !Object.IsNew)
      Own = largestWithin(Shared, *Moved.Around, wholeArray(*Object.Target, std::move(Own)));
    Limit = Limit + Own;
  }
  Limit.weaken(Bound::Upper, Largest.Reasons.back());
  return Limit.Exactness == Bound::Unknown ? Largest : Limit;
}

} // namespace

const Footprint &measureFootprint(Context &Ctx, ir::Path Subject) {
  Workspace &Shared = Ctx.workspace();
  return Shared.remember(keyOf(Subject), [&] {
    const Traffic &Moved = trafficOf(Shared, Subject);
    auto Largest = [&](const Quantity &Figure) {
      return largestWithin(Shared, *Moved.Around, Figure);
    };
    const auto *Marked = Subject.empty() ? nullptr : Subject.back()->as<ir::Region>();
    const bool IsKernel = Marked && Marked->OnDevice != 0;
    Footprint Made{largestTotal(Shared, Moved, IsKernel, 0, &ObjectTraffic::In),
                   largestTotal(Shared, Moved, IsKernel, Moved.ResultBytes, &ObjectTraffic::Out)};
    for (const ObjectTraffic &Object : Moved.Objects)
      Made.Objects.push_back({.Target = Object.Target,
                              .BytesIn = Largest(Object.In),
                              .BytesOut = Largest(Object.Out),
                              .IsRead = Object.Read.root() != nullptr,
                              .IsWritten = Object.Written.root() != nullptr,
                              .LiveAfter = Object.LiveAfter,
                              .Private = Object.IsNew && !Object.LiveAfter});
    return Made;
  });
}

const Sections &measureSections(Context &Ctx, ir::Path Subject) {
  Workspace &Shared = Ctx.workspace();
  return Shared.remember(keyOf(Subject), [&] {
    const Traffic &Moved = trafficOf(Shared, Subject);
    const Setting Where{*Moved.Around};
    Sections Made;
    for (const ObjectTraffic &Object : Moved.Objects) {
      if (Moved.Hopeless) {
        const Span Unknown{.Bytes = Quantity::unknown(Moved.Precision.Reasons.front())};
        Made.Objects.push_back({Object.Target, Unknown, Unknown, Unknown});
        continue;
      }
      auto SpanOf = [&](const ByteSet &Bytes) {
        return spanOf(Shared, Where, *Object.Target, Bytes);
      };
      ObjectSections ObjectSections{Object.Target, SpanOf(Object.Read), SpanOf(Object.Written)};
      ObjectSections.Touched =
          spanAround(Shared, Where, Object, ObjectSections.Read, ObjectSections.Written);
      ObjectSections.WritesCoverSection =
          ObjectSections.Written.Hull && isAllOf(bytesOf(Shared, Where, Object.Written),
                                                 ObjectSections.Written.Bytes, Shared.Sizes);
      for (Span *Part : {&ObjectSections.Read, &ObjectSections.Written, &ObjectSections.Touched})
        Part->Bytes = largestWithin(Shared, Where.Around, std::move(Part->Bytes));
      Made.Objects.push_back(std::move(ObjectSections));
    }
    return Made;
  });
}

std::string describe(const ir::Object &Target, const Section &Part, const Bindings &Sizes) {
  const Expr Begin = leadingPiece(Part.Begin, Sizes), End = leadingPiece(Part.End, Sizes);
  const int64_t Element = std::max<int64_t>(Target.ElementBytes, 1);
  const Expr First = floorDiv(Begin, Element);
  return sectionText(Target.Name, {}, toString(First), toString(ceilDiv(End, Element) - First));
}

} // namespace offload::polyhedral
