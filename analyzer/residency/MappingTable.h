//===- MappingTable.h - What each map and copy call really does -----------===//
//
// A map copies only if the runtime's tables say so: its reference count, or
// which side has a tracked buffer's latest values. The mapping table plays the runtime
// over the whole tree and keeps those tables as expressions, so that
//
//     for (t...) { if (t == 0) enter(a); ... }
//
// gives one step that copies under the condition t == 0. Nothing is unrolled.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/Sets.h"
#include "analyzer/residency/Aliases.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace offload::residency {

enum class Side : uint8_t { Host, Device };
constexpr Side opposite(Side Where) { return Where == Side::Host ? Side::Device : Side::Host; }

/// One Map or Transfer node.
struct DataOp {
  std::vector<const ir::Node *> Path;
  const ir::MapRequest *Request = nullptr; ///< Null for a copy call.
  /// The two ends; for a map they are equal. Between two device allocations, Host is the source.
  ir::Pointer Host, Device;
  Expr Bytes;

  // Conditions, given that the node runs.
  Expr Creates; ///< The device's copy of Storage starts to exist, or loses its contents.
  Expr CopiesIn, CopiesOut;
  Expr Destroys;
  bool WithinDevice = false;

  polyhedral::Section Storage;
  const ir::Node *MappedBy = nullptr; ///< The Map that made the storage, if it was seen.
  std::optional<Remark> Imprecision;  ///< Why it may copy less than this says.
  std::optional<Remark> Assumption;

  const ir::Node &node() const { return *Path.back(); }
  const Expr &copiesTo(Side Where) const { return Where == Side::Device ? CopiesIn : CopiesOut; }
  const ir::Pointer &end(Side Where) const { return Where == Side::Device ? Device : Host; }
  polyhedral::Section section(Side Where) const {
    return {end(Where).Offset, end(Where).Offset + Bytes};
  }
  bool is(ir::MapRequest::Phase When) const { return Request && Request->When == When; }
  /// The runtime decides when it copies, and which kernel it is for.
  bool isTracked() const {
    return Request && (Request->Tracked || Request->When >= ir::MapRequest::Phase::AcquireOnDevice);
  }
  /// As the program spells it at this place, as far as that is known.
  std::string name() const;
};

struct MappingTable {
  Aliases Shared;
  llvm::MapVector<const ir::Node *, DataOp> Steps; ///< In program order.
  /// Objects whose mappings are too tangled to base a finding on.
  llvm::DenseSet<const ir::Object *> Tangled;
  /// The beginnings of buffers that outlast their host memory with results still on the device.
  llvm::SetVector<const ir::Node *> NeverEnded;
  /// The path to each Free of memory that is certainly mapped, with the Map that began that.
  std::vector<std::pair<std::vector<const ir::Node *>, const ir::Node *>> FreedWhileMapped;
  /// Objects that code which was not followed may unmap.
  llvm::DenseSet<const ir::Object *> MaybeUnmapped;
  std::optional<Remark> GaveUp; ///< The steps are incomplete.

  const DataOp *find(const ir::Node &Subject) const {
    const auto *Found = Steps.find(&Subject);
    return Found == Steps.end() ? nullptr : &Found->second;
  }
};

MappingTable buildMappingTable(const ir::EffectTree &Tree, const Bindings &Sizes);

} // namespace offload::residency
