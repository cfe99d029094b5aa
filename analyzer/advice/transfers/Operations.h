//===- Operations.h - Where offloaded code uses its device ----------------===//
//
// A review must judge a change whose sizes are not bound and whose libraries are
// not seen. Bytes and times are then unknown, but the shape of the code is not:
// which copies stand in loops, and how a kernel's threads are laid out.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/queues/Order.h"
#include "analyzer/result/Result.h"

namespace offload::advice {

std::vector<result::DeviceOperation> listOperations(const ir::EffectTree &Tree,
                                                    const residency::MappingTable &Table,
                                                    const residency::Timeline &Events,
                                                    const residency::OrderChecked &Order);

/// Leaves one entry for each place, kind and subject, in that order.
void mergeOperations(std::vector<result::DeviceOperation> &All);

} // namespace offload::advice
