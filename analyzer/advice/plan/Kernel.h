//===- Kernel.h - A loop as one launch, if that is proved safe ------------===//

#pragma once

#include "analyzer/advice/figures/Reach.h"
#include "analyzer/polyhedral/Parallelism.h"

namespace offload::advice::plan {

/// Why a loop stays on the host.
struct Refusal {
  Remark Reason;
  std::string WouldChange;
};

struct Kernel {
  NodePath Path; ///< To its Region node.
  const ir::Node *Loop = nullptr;
  const polyhedral::Parallelism *Sharing = nullptr;
  /// The parallel, rectangular loops from the outermost on, with nothing between them.
  std::vector<const ir::Loop *> Nest;
  std::vector<const ir::Object *> Arrays; ///< Those that must be on the device.
  std::vector<Location> Atomic;           ///< Updates of elements that several trips share.
  std::vector<int64_t> ValuesSent;        ///< See Notation::valuesSent.

  const ir::RegionMark &mark() const { return *Path.back()->as<ir::Region>()->Mark; }
  /// The scalars that come back with each launch.
  std::vector<const ir::CarriedScalar *> results() const;
  /// Whether one of them must be sent: it is accumulated into, or the loop may not run.
  bool needsOldValue(const ir::CarriedScalar &Result) const;
};

/// The Region node at the end of \p Subject as a kernel. The result lives as long as \p Ctx.
std::variant<Kernel, Refusal> makeKernel(polyhedral::Context &Ctx, const NodePath &Subject);

inline std::string quoted(llvm::StringRef Name) { return "'" + Name.str() + "'"; }

} // namespace offload::advice::plan
