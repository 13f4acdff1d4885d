# Translates every shader here into $(OUT), and after an edit only those that it affects.
BEVEL ?= bevel
OUT ?= build

SHADERS := $(wildcard *.vert *.frag *.comp */*.vert */*.frag */*.comp)
METAL := $(SHADERS:%=$(OUT)/%.metal)

.PHONY: all
all: $(METAL)

$(OUT)/%.metal: %
	$(BEVEL) translate $< -o $@ --reflect $(OUT)/$*.json --depfile $(OUT)/$*.d \
		--entry-point '{name}_{stage}'

-include $(METAL:.metal=.d)
