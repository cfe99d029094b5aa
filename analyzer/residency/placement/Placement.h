//===- Placement.h - Where a port keeps and copies its data ---------------===//
//
// Given the loops that move, this finds the maps and updates that keep the
// program right in every run. One rule holds while an array is mapped: the
// device's copy is current. Host code fetches what it touches if the device may
// have written it, and sends back what it writes. So a fetch never does harm,
// and a directive that one call of a function needs is safe in all the others.
// Only a send whose values are replaced before anything looks is left out.
//
// An array is mapped only where all that may touch it is known. Elsewhere each
// kernel maps its own arrays, and a kernel that cannot is refused.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/placement/Sections.h"

namespace offload::residency::placement {

/// What placement needs to know of a loop that moves.
struct KernelUse {
  StatementId Loop;
  std::vector<ir::Named> Arrays;
  /// Scalars behind pointers and references, which it reads from the host at each launch.
  std::vector<ir::Named> Indirect;
  /// Objects that each thread has its own copy of, or that travel with the launch.
  llvm::DenseSet<const ir::Object *> NotMapped;
  /// In words: it is parallel only if these hold.
  std::vector<Expr> Conditions;
  /// In the source's text: it only uses the device while none of these holds.
  std::vector<std::string> Flags;
  /// The small ones of Arrays that each thread adds to a copy of. All of such an array is mapped.
  std::vector<std::string> Summed;
};

enum class ClauseKind : uint8_t {
  Scope,      ///< Maps the section over the statements.
  OnKernel,   ///< The same, as a part of a kernel's own directive.
  Update,     ///< Fetches before the statements if From, and sends after them if To.
  Allocation, ///< Maps the section after the statement, until its Release or the program's end.
  Release,    ///< Comes before the statement that frees the array.
  RowTable,   ///< Gives a kernel the device's addresses of the rows of a vector.
};

struct DataClause {
  ClauseKind Kind = ClauseKind::Scope;
  StatementRange Over;
  Section Part;
  bool To = false, From = false;
};

/// The statements use the device only if this holds as they start. Else they run on the host.
struct Guard {
  StatementRange Over;
  std::vector<std::pair<Section, Section>> Apart;
  std::vector<Expr> Conditions;
  std::vector<std::string> Flags; ///< As in KernelUse.
  /// Set for one kernel whose arrays may stay mapped around it: these are the updates that it needs
  /// when it runs on the host.
  std::optional<std::vector<DataClause>> Detour;
};

struct Placement {
  std::vector<DataClause> Clauses;
  std::vector<Guard> Guards;
  /// The kernels whose data cannot be mapped, and why. If there are any, the rest is incomplete.
  std::vector<std::pair<StatementId, std::string>> Refused;

  /// The outermost guard of the same function.
  const Guard *guardAround(StatementRange Inner) const;
};

/// No directive but a kernel's own stands in \p Closed.
Placement place(Executions &Runs, Sections &Words, llvm::ArrayRef<KernelUse> Kernels,
                llvm::ArrayRef<StatementId> Closed);

} // namespace offload::residency::placement
