//===- Records.h - Whole records that threads copy for a few members ------===//
//
//     Body own = bodies[i];
//     for (j ...) { Body other = bodies[j]; own.force += pull(own.at, other.at); }
//     bodies[i] = own;
//
// The store meets the other threads' loads, but changes only a member that they
// never look at.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Effects.h"

namespace offload::residency {

/// Whether, of two Access nodes in \p Body, one stores back a record that its thread has loaded,
/// and the other uses none of the members that were changed in between.
bool meetsOnlyInUnusedMembers(const ir::Block &Body, const ir::Node &First, const ir::Node &Second);

} // namespace offload::residency
