package script

import (
	"fmt"
	"slices"
	"strings"
)

const stubsHeader = "---@meta\n-- Tilery's API, for the Lua Language Server. `tilery new` writes this file.\n"

const globalsStub = `
---The only Lua data that persists between turns. It can hold booleans, numbers, strings and tables of them.
---@type table<any, any>
state = {}

---The value of each param that the ruleset declares.
---@type table<string, any>
params = {}

---The cell and the mob that the running tile or cell script was fired for.
---@type Event
event = nil
`

// GenerateStubs returns the API as a definition file for the Lua Language Server.
func GenerateStubs() string {
	var output strings.Builder
	output.WriteString(stubsHeader)
	for _, apiType := range slices.Concat(listAPITypes(), listToolTypes()) {
		writeTypeStub(&output, apiType)
	}
	output.WriteString(globalsStub)
	var owners []string
	entriesByOwner := map[string][]*apiEntry{}
	for entry := range iterateAPIEntries() {
		owner, _ := entry.splitName()
		if entriesByOwner[owner] == nil {
			owners = append(owners, owner)
		}
		entriesByOwner[owner] = append(entriesByOwner[owner], entry)
	}
	for _, owner := range owners {
		if owner == "rules" {
			writeTypeStub(&output, newRulesType(entriesByOwner[owner]))
		} else {
			writeOwnerStub(&output, owner, entriesByOwner[owner])
		}
	}
	return output.String()
}

func writeTypeStub(output *strings.Builder, apiType apiType) {
	fmt.Fprintf(output, "\n---%s\n", strings.ReplaceAll(apiType.doc, "\n", "\n---"))
	if apiType.alias != "" {
		fmt.Fprintf(output, "---@alias %s %s\n", apiType.name, apiType.alias)
		return
	}
	fmt.Fprintf(output, "---@class %s\n", apiType.name)
	for _, field := range apiType.fields {
		fmt.Fprintf(output, "---@field %s %s # %s\n", field.name, field.typeName, field.doc)
	}
}

// newRulesType returns the class Rules, with an optional field for each of entries.
func newRulesType(entries []*apiEntry) apiType {
	rulesType := apiType{name: "Rules", doc: "The table that a ruleset returns."}
	for _, entry := range entries {
		_, key := entry.splitName()
		rulesType.fields = append(rulesType.fields, apiField{key + "?", formatEntryType(entry), entry.doc})
	}
	return rulesType
}

func formatEntryType(entry *apiEntry) string {
	if !entry.isFunction() {
		return entry.returns
	}
	var resultTypes []string
	for _, result := range parseParameters(entry.returns) {
		resultTypes = append(resultTypes, result.typeName)
	}
	if resultTypes == nil {
		return "fun(" + entry.params + ")"
	}
	return "fun(" + entry.params + "): (" + strings.Join(resultTypes, ", ") + ")"
}

// writeOwnerStub declares the global, module or class called owner, with entries.
func writeOwnerStub(output *strings.Builder, owner string, entries []*apiEntry) {
	fmt.Fprintf(output, "\n---@class %s\n", owner)
	var functions []*apiEntry
	for _, entry := range entries {
		_, key := entry.splitName()
		if !isOperator(key) {
			functions = append(functions, entry)
			continue
		}
		operand := ""
		if parameters := parseParameters(entry.params); len(parameters) > 0 {
			operand = "(" + parameters[0].typeName + ")"
		}
		resultType := parseParameters(entry.returns)[0].typeName
		fmt.Fprintf(output, "---@operator %s%s: %s\n", strings.TrimPrefix(key, "__"), operand, resultType)
	}
	if entries[0].classifyOwner() != globalOwner {
		output.WriteString("local ")
	}
	output.WriteString(owner + " = {}\n")
	for _, entry := range functions {
		fmt.Fprintf(output, "\n---%s\n", strings.ReplaceAll(entry.doc, "\n", "\n---"))
		for _, parameter := range parseParameters(entry.params) {
			fmt.Fprintf(output, "---@param %s %s\n", parameter.name, parameter.typeName)
		}
		for _, result := range parseParameters(entry.returns) {
			fmt.Fprintf(output, "---@return %s %s\n", result.typeName, result.name)
		}
		fmt.Fprintf(output, "function %s end\n", strings.ReplaceAll(entry.formatSignature(), "?", ""))
	}
}
