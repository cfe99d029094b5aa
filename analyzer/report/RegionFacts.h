//===- RegionFacts.h - What is said about one region ----------------------===//

#pragma once

#include "analyzer/report/Outline.h"
#include "analyzer/report/Page.h"

namespace offload::report {

enum class Depth : uint8_t {
  Brief, ///< Long lists are cut, and what the tables of the working say is summed up.
  Full,
};

/// "loop in 'dot' is not worth offloading: 2,700x slower than the host".
Phrase headline(const Entry &E);
/// A few words for a table, which a plan's choice overrides.
Phrase shortVerdict(const Entry &E);

/// One launch of offloaded code, with the copies that it really makes. \p On may be null.
std::optional<double> launchAsWritten(const result::Estimate *On);

/// What holds on any device: bytes, sizes and what stands in the way.
Facts dataFacts(const result::Region &R, Depth Shown);
/// Time, speed-up, limit, break-even and advice.
Facts timeFacts(const result::Result &Whole, const result::Region &R, const result::Estimate &On);
/// Its assumptions, and the options that would give more numbers.
Facts closingFacts(const result::Region &R, Depth Shown);

} // namespace offload::report
