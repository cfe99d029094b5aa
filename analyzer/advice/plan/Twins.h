//===- Twins.h - One loop in several instantiations -----------------------===//
//
// The text of a template has one directive for all its instantiations. Each is
// proved and placed as a kernel of its own, and they move only if that gives
// them the same words.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/plan/Kernel.h"

namespace offload::advice::plan {

/// The same statement in the other functions that have its text. Nothing if one lacks it.
std::optional<std::vector<StatementId>> twinsOf(StatementId Loop, ir::Tracer &Source);

/// Whether one port serves both.
bool readAlike(const Kernel &Left, const Kernel &Right);

/// Why the clauses and guards of \p Data cannot stand on \p Loop as on \p Twin, or else empty.
/// Makes each clause copy whatever its twin does.
std::string reconcile(StatementId Loop, StatementId Twin, placement::Placement &Data);

} // namespace offload::advice::plan
