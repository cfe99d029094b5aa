#include "analyzer/polyhedral/Footprint.h"
#include "analyzer/polyhedral/nest/Figures.h"
#include "analyzer/polyhedral/sets/Flow.h"
#include "analyzer/polyhedral/sets/Hull.h"
#include "analyzer/polyhedral/sets/Size.h"
#include "analyzer/polyhedral/sets/Traffic.h"
#include "analyzer/symbolic/Print.h"

namespace offload::polyhedral {
namespace {

/// Before the largest execution is taken.
Span spanOf(Workspace &Shared, const Setting &In, const ir::Object &Target, const ByteSet &Bytes) {
  const auto &Found = hullAround(Shared, In, Bytes);
  Span Made{Found && Bytes.root() ? std::optional(Found->Ends) : std::nullopt};
  if (!Found || Target.Is == ir::Object::Storage::Rows) {
    Made.Bytes = bytesOf(Shared, In, Bytes);
  } else {
    Made.Bytes = Found->Trust;
    Made.Bytes.Formula = select(Found->Occupied, Found->Ends.End - Found->Ends.Begin, 0);
  }
  return Made;
}

bool isAllOf(const Quantity &Part, const Quantity &Whole, const Bindings &Sizes) {
  if (Part.Is != Bound::Exact || Whole.Is != Bound::Exact)
    return false;
  return Sizes.apply(leadingPiece(Whole.Formula, Sizes) - leadingPiece(Part.Formula, Sizes)) == 0;
}

/// What must go in, besides \p Sent, before the written span can come back whole.
Quantity bytesToPreserve(const ObjectSections &Of, const Quantity &Sent) {
  if (Sent.Formula == 0)
    return Of.WritesCoverSection ? Quantity() : Of.Written.Bytes;
  Quantity Rest = Of.WritesCoverSection ? Quantity() : Of.Touched.Bytes;
  if (!Of.WritesCoverSection)
    Rest.Formula = max(Rest.Formula - Sent.Formula, 0);
  return Rest;
}

} // namespace

const Footprint &measureFootprint(Context &In, ir::Path Subject) {
  Workspace &Shared = In.workspace();
  return Shared.remember(keyOf(Subject), [&] {
    const Traffic &Moved = trafficOf(Shared, Subject);
    auto Largest = [&](const Quantity &Figure) {
      return largestWithin(Shared, *Moved.Around, Figure);
    };
    Footprint Made{Moved.Trust, Moved.Trust};
    Made.BytesOut.Formula = Moved.ResultBytes;
    for (const ObjectTraffic &Each : Moved.Objects) {
      Made.BytesIn = Made.BytesIn + Each.In;
      Made.BytesOut = Made.BytesOut + Each.Out;
      Made.Objects.push_back({.Target = Each.Target,
                              .BytesIn = Largest(Each.In),
                              .BytesOut = Largest(Each.Out),
                              .IsRead = Each.Read.root() != nullptr,
                              .IsWritten = Each.Written.root() != nullptr,
                              .LiveAfter = Each.LiveAfter,
                              .Private = Each.IsNew && !Each.LiveAfter});
    }
    for (const auto &[Total, Part] : {std::pair(&Made.BytesIn, &ObjectFootprint::BytesIn),
                                      {&Made.BytesOut, &ObjectFootprint::BytesOut}}) {
      const bool WasKnown = Total->Is != Bound::Unknown;
      *Total = Largest(*Total);
      if (!WasKnown || Total->Is != Bound::Unknown)
        continue;
      // The sum was too much to maximise, but its parts may not be.
      Total->Is = Bound::Upper;
      Total->Formula = Total == &Made.BytesOut ? Moved.ResultBytes : 0;
      for (const ObjectFootprint &Each : Made.Objects)
        *Total = *Total + Each.*Part;
    }
    return Made;
  });
}

const Sections &measureSections(Context &In, ir::Path Subject) {
  Workspace &Shared = In.workspace();
  return Shared.remember(keyOf(Subject), [&] {
    const Traffic &Moved = trafficOf(Shared, Subject);
    const Setting Where{*Moved.Around};
    Sections Made{Moved.Trust, Moved.Trust, Moved.Trust};
    Made.CopyOut.Formula = Moved.ResultBytes;
    for (const ObjectTraffic &Each : Moved.Objects) {
      auto SpanOf = [&](const ByteSet &Bytes) {
        return spanOf(Shared, Where, *Each.Target, Bytes);
      };
      ObjectSections Of{Each.Target, SpanOf(Each.Read), SpanOf(Each.Written),
                        SpanOf(Each.Read | Each.Written)};
      Of.WritesCoverSection = Of.Written.Hull && isAllOf(bytesOf(Shared, Where, Each.Written),
                                                         Of.Written.Bytes, Shared.Sizes);
      const bool IsSent = Each.In.Is == Bound::Unknown || Shared.Sizes.apply(Each.In.Formula) != 0;
      const Quantity Sent = IsSent ? Of.Read.Bytes : Quantity();
      Made.CopyIn = Made.CopyIn + Sent;
      if (Each.LiveAfter && Each.Written.root()) {
        Made.CopyOut = Made.CopyOut + Of.Written.Bytes;
        Made.Preserve = Made.Preserve + (Each.IsNew ? Quantity() : bytesToPreserve(Of, Sent));
      }
      for (Span *Part : {&Of.Read, &Of.Written, &Of.Touched})
        Part->Bytes = largestWithin(Shared, Where.Around, std::move(Part->Bytes));
      Made.Objects.push_back(std::move(Of));
    }
    for (Quantity *Total : {&Made.CopyIn, &Made.CopyOut, &Made.Preserve})
      *Total = largestWithin(Shared, Where.Around, std::move(*Total));
    return Made;
  });
}

std::string describe(const ir::Object &Target, const Section &Part, const Bindings &Sizes) {
  const Expr Begin = leadingPiece(Part.Begin, Sizes), End = leadingPiece(Part.End, Sizes);
  const int64_t Element = std::max<int64_t>(Target.ElementBytes, 1);
  const Expr First = floorDiv(Begin, Element);
  return Target.Name + "[" + toString(First) + ":" + toString(ceilDiv(End, Element) - First) + "]";
}

Quantity measureWorkingSet(Context &In, ir::Path Subject, bool OneTrip) {
  Workspace &Shared = In.workspace();
  const Frame &Around = OneTrip ? frameOf(Shared, Subject, nullptr) : frameOf(Shared, Subject);
  Quantity Total;
  auto Add = [&](const auto &Objects) {
    for (const ObjectAccesses &Each : Objects)
      Total = Total + bytesOf(Shared, {Around}, Each.Read | Each.Written);
  };
  if (OneTrip)
    Add(traceFlow(Shared, Around, Subject.back()->as<ir::Loop>()->Body, {}));
  else
    Add(trafficOf(Shared, Subject).Objects);
  return largestWithin(Shared, Around, std::move(Total));
}

} // namespace offload::polyhedral
