//===- FusionWriter.h - Several loops under one header --------------------===//

#pragma once

#include "analyzer/advice/rewrite/Locals.h"

namespace offload::advice::rewrite {

/// The old loops stay for the case that \p Condition, unless it is empty, fails.
void writeFusion(const plan::Fusion &Run, const std::string &Condition, ir::Tracer &Source,
                 Locals &Names, Patches &Files);

} // namespace offload::advice::rewrite
