//===- Quotients.h - k / m and k % m where m is a size --------------------===//

#pragma once

#include "analyzer/polyhedral/nest/Domain.h"

namespace offload::polyhedral {

/// A quotient or remainder that varies with \p Varying and whose divisor is no constant.
bool isSymbolicQuotient(const Expr &Atom, LoopMask Varying);

/// Turns i * (i + 1) / 2, which is never rounded, into a polynomial.
Expr withExactQuotients(const Expr &Value);

/// Removes those that it can. (i + 1) % n wraps around at most once, so it is a choice. Otherwise
/// the counter k gives way to the two counters of k = q * m + r.
void removeQuotients(Workspace &Shared, Solver &Solve, Domain &Points);

} // namespace offload::polyhedral
