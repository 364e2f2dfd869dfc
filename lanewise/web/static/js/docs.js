// The OpenAPI page, drawn from openapi.json.
import { request } from "./api.js";
import { fill, h } from "./dom.js";

const spec = await (await request("openapi.json")).json();

function typeOf(schema = {}) {
  if (schema.$ref) {
    const name = schema.$ref.split("/").pop();
    return [h("a", { href: `#${name}`, onclick: () => (document.getElementById(name).open = true) }, name)];
  }
  const joined = (parts, by) => parts.flatMap((part) => [by, ...typeOf(part)]).slice(1);
  if (schema.anyOf) return joined(schema.anyOf, " or ");
  if (schema.prefixItems) return ["[", ...joined(schema.prefixItems, ", "), "]"];
  if (schema.items) return ["list of ", ...typeOf(schema.items)];
  return [schema.enum?.join(" | ") ?? schema.type ?? "anything"];
}

function field(name, schema, required) {
  const type = h("td", typeOf(schema), required && " (required)");
  return h("tr", h("td", h("code", name)), type, h("td.quiet", schema.description));
}

function operation(path, method, { description, parameters = [], requestBody, responses }) {
  const [status, { content }] = Object.entries(responses)[0];
  const rows = parameters.map((each) => field(each.name, each.schema, each.required));
  if (requestBody) rows.push(field("body", requestBody.content["application/json"].schema, true));
  if (content) rows.push(field(`→ ${status}`, Object.values(content)[0].schema ?? {}));
  const title = h("summary", h("code", `${method.toUpperCase()} ${path}`), " ", h("span.quiet", description));
  return h("details.card", title, h("table", rows));
}

function model([name, { properties = {}, required = [] }]) {
  const rows = Object.entries(properties).map(([key, schema]) => field(key, schema, required.includes(key)));
  return h("details.card", { id: name }, h("summary", name), h("table", rows));
}

const sections = {};
for (const [path, methods] of Object.entries(spec.paths)) {
  for (const [method, details] of Object.entries(methods)) {
    (sections[details.tags?.[0] ?? "other"] ??= []).push(operation(path, method, details));
  }
}
sections.models = Object.entries(spec.components.schemas).map(model);
const headed = Object.entries(sections).map(([name, parts]) => [h("h2", name), parts]);
fill(document.querySelector("main"), h("p", spec.info.description), headed);
