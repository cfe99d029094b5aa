//===- LoopText.h - What a loop's text and directives allow ---------------===//

#pragma once

#include "analyzer/advice/plan/Kernel.h"

namespace offload::advice::plan {

/// Checks the form of Into.Loop, its directives and the functions that it calls, and lists those.
std::optional<Refusal> readLoopText(ir::Tracer &Source, Kernel &Into);

/// Whether \p Whole has directives that bind to a team of a caller who is not seen.
bool startsInTeam(const placement::Run &Whole);

/// Finds the host's teams around each of \p Launches.
std::optional<Refusal> findTeams(llvm::ArrayRef<placement::Instance *> Launches, Kernel &Into);

/// Whether \p Pragma only shares out or vectorises a loop, so that a kernel takes its place.
bool sharesLoop(const ir::Directive &Pragma);

/// The `break` with which the action of \p Check ends its loop, if that is a search.
std::optional<unsigned> breakOf(const ir::DeviceCode::ErrorCheck &Check, StatementId Loop);

/// Takes from a proof what a port replaces, and what a device would not honour: error checks, the
/// variables of an ArgExtreme, and a promise of independence that depends on the host's threads.
void prepareProof(ir::EffectTree &Tree, ir::Tracer &Source);

} // namespace offload::advice::plan
