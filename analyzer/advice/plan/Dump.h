//===- Dump.h - A port as text, for --dump plan and for tests -------------===//

#pragma once

#include "analyzer/advice/plan/Kernel.h"

namespace offload::advice::plan {

std::string dump(const Port &Chosen);

} // namespace offload::advice::plan
