//===- Layout.h - Accesses as integer sets in common coordinates ----------===//
//
// Two accesses can be compared only in the same coordinates, with one point for
// each byte. So the sites of a set get one shape (see Shape.h), and each
// coordinate is kept within its row (see Rows.h). A site that fits no shape is
// taken to be anywhere, which can only raise a figure.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/nest/Domain.h"
#include "analyzer/polyhedral/sets/Delinearisation.h"
#include "analyzer/polyhedral/sets/SetNode.h"

namespace offload::polyhedral {

/// The points of one site, over the layout's coordinates and the free counters.
struct SitePoints {
  Set Points;
  Quantity Precision;   ///< Not exact if it has points that the site may not touch.
  bool Guessed = false; ///< It holds every place that a subscript could reach.
};

struct Layout {
  struct Axis {
    Delinearisation Form;
    VariableList Coordinates; ///< One for each stride.
  };

  llvm::SmallVector<Axis, 1> Axes; ///< One for each subscript; the last is the byte offset.
  std::vector<SitePoints> Sites;
  std::vector<Expr> Conditions; ///< On sizes. They have joined the solver's Given.
  /// Else no coordinate is kept within its row, and a byte may have several points.
  bool KeepsRows = true;
  std::vector<Expr> TypedRows; ///< Those of them that keep a subscript within a row's type.
  bool GuessesRows = false; ///< A condition follows neither from a type nor from the bound sizes.
  bool Lossy = false;       ///< Something was not affine that another strategy might handle.

  VariableList coordinates() const;
  /// Every point that stands for a byte.
  BasicSet everywhere(Variables &Names) const;
};

struct SiteRef {
  const Site *At;
  unsigned Free;
};

/// Lays out \p Sites, which are of one object, so that different points are different bytes, if
/// it \p KeepsRows.
Layout layOut(Workspace &Shared, Solver &Solve, llvm::ArrayRef<SiteRef> Sites, Strategy How,
              bool WithOuterData, bool KeepsRows = true);

} // namespace offload::polyhedral
