#include "analyzer/polyhedral/Context.h"
#include "analyzer/polyhedral/nest/Workspace.h"

namespace offload::polyhedral {

Context::Context(const ir::EffectTree &Tree, const Bindings &Sizes)
    : Sizes(Sizes), Shared(std::make_unique<Workspace>(Tree, Sizes)) {}

Context::Context(const Context &Sibling, const Bindings &Sizes)
    : Sizes(Sizes), Shared(std::make_unique<Workspace>(*Sibling.Shared, Sizes)) {}

Context::~Context() = default;

} // namespace offload::polyhedral
