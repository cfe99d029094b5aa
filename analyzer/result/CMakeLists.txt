offload_component(result USES symbolic PRIVATE offload::rapidjson)
