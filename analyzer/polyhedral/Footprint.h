//===- Footprint.h - Bytes that code needs and produces -------------------===//
//
// An element counts once however often it is touched: a[i - 1] + a[i + 1]
// over 1 <= i < n - 1 needs n elements (for n >= 4), not 2 * (n - 2).
//
// A write hides a later read only if it certainly happens. A possible write
// leaves the element in the input, so doubt can only raise a figure.
//
// Figures are for one execution. Where executions differ they are for the
// largest, so no formula mentions the counter of a loop around the code.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/Sets.h"

namespace offload::polyhedral {

/// What one copy of an object would have to move.
struct Span {
  /// May mention the counters of the loops around. Nothing where the ends depend on data and the
  /// object's extent is not known.
  std::optional<Section> Hull;
  /// The hull's largest size, over all rows for Rows. With no hull, the bytes touched.
  Quantity Bytes;
};

struct ObjectFootprint {
  const ir::Object *Target = nullptr;
  Quantity BytesIn;  ///< Read before being written.
  Quantity BytesOut; ///< Written; zero if the object is dead afterwards.
  bool IsRead = false;
  bool IsWritten = false;
  bool LiveAfter = false;
  bool Private = false; ///< Allocated inside, or shared by a work-group: it never travels.
};

struct Footprint {
  /// The totals hold the assumptions. Swapped buffers take turns, so a total can be less than the
  /// sum over Objects, each of which is at its own largest.
  Quantity BytesIn;
  Quantity BytesOut;                    ///< With the live scalar results.
  std::vector<ObjectFootprint> Objects; ///< In order of first use.
};

/// Measures one execution of the node at the end of \p Subject.
///
/// Always answers. When its budget runs out, a figure becomes an upper bound or unknown, and
/// records why. The result lives as long as \p Ctx.
const Footprint &measureFootprint(Context &Ctx, ir::Path Subject);

struct ObjectSections {
  const ir::Object *Target = nullptr;
  Span Read, Written, Touched;     ///< Bytes is zero where there is no such access.
  bool WritesCoverSection = false; ///< Every byte of Written.Hull is certainly written.
};

struct Sections {
  std::vector<ObjectSections> Objects; ///< As in Footprint::Objects.
};

/// The copies that offloading \p Subject would take. The result lives as long as \p Ctx.
const Sections &measureSections(Context &Ctx, ir::Path Subject);

/// A section in elements, as a map clause would name it: "a[1:n - 2]".
std::string describe(const ir::Object &Target, const Section &Part, const Bindings &Sizes);

} // namespace offload::polyhedral
