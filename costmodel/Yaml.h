//===- Yaml.h - Reading YAML as people save it ----------------------------===//

#pragma once

#include <yaml-cpp/yaml.h>

namespace offload::costmodel {

/// YAML also ends a line at a lone CR, which yaml-cpp does not. Throws as YAML::Load does.
inline YAML::Node loadYaml(std::string Text) {
  for (size_t At = Text.find('\r'); At != std::string::npos; At = Text.find('\r', At + 1))
    if (Text[At + 1] != '\n')
      Text[At] = '\n';
  return YAML::Load(Text);
}

} // namespace offload::costmodel
