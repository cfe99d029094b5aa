//===- Kokkos.h - Models of Kokkos 3 to 5 ---------------------------------===//
//
// A program is read as its build for a GPU, whatever the headers were
// configured for. There a view and its mirror may have the same type, so a
// view carries its memory space and its strides along, and its type decides
// only when it is made or comes from a caller that is not seen.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/models/kernels/Builtins.h"
#include "analyzer/frontend/models/kernels/Launch.h"

namespace offload::frontend::models::kokkos {

using namespace kernels;

/// Where a view of type \p Ty lives, or a policy runs, or what space \p Ty itself is.
ir::Space spaceOf(clang::QualType Ty, ir::Space Default = ir::Space::Device);
bool isView(clang::QualType Ty);

void addViews(Registry &Into);
void addDualViews(Registry &Into);
void addPolicies(Registry &Into);
void addPatterns(Registry &Into);

/// What a policy runs over.
struct IndexSpace {
  std::vector<Axis> Axes;
  Fastest Order = Fastest::First;
};
/// Of a count, a RangePolicy, an MDRangePolicy or a team's nested range; a TeamPolicy's league.
IndexSpace indexSpaceOf(Lowering &Lowerer, const Operand &Policy);
bool isNestedRange(clang::QualType Ty);
/// Whether the running thread acts for the others of a nested range or of PerTeam.
ir::Value isLeader(const ir::Value &Group);
/// Makes the team member at \p Place. Without a \p Rank, one thread stands for the whole team.
void setMember(Lowering &Lowerer, const ir::Value &Place, const ir::Value &Policy,
               const ir::Value &Team, const ir::Value &Rank);
ir::Value teamSizeOf(const ir::Value &Policy);

} // namespace offload::frontend::models::kokkos
