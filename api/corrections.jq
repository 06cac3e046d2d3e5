# Corrects a released description where it did not say what that release sent, so that
# oasdiff finds only real breaks. $current is api/openapi.json, read with --slurpfile.

def nullable($object; $property):
  .components.schemas[$object].properties[$property] |=
    if has("$ref") then del(."$ref") + {oneOf: [{"$ref": ."$ref"}, {type: "null"}]} else . end;

# A JSON download was described as a string, which says nothing that could be broken.
def typed($path):
  ["paths", $path, "get", "responses", "200", "content", "application/json", "schema"] as $schema
  | if getpath($schema).type == "string" then
      setpath($schema; $current[0] | getpath($schema))
      | .components.schemas = $current[0].components.schemas + .components.schemas
    else . end;

nullable("BracketSide"; "participant")
| nullable("Collection"; "owner")
| nullable("Encounter"; "opponent")
| nullable("LogEntry"; "author")
| nullable("Pairing"; "second")
| nullable("Share"; "opponent")
| typed("/me/export")
| typed("/tournaments/{id}/export.json")
