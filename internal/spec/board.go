package spec

import (
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/setter/setter/internal/diag"
)

// boardBlock is the board's keys as written.
type boardBlock struct {
	keys map[string]diag.Snippet
}

// board reads the keys of the board block, or gives nil if there is none.
func (d *decoder) board(board field) *boardBlock {
	if board.key == nil {
		return nil
	}
	f := d.fields(board.value, "board", boardKeys)
	return &boardBlock{map[string]diag.Snippet{"cells": d.names(f.get("cells"), "cells")}}
}

// names reads words that may be written "x y c" or [x, y, c].
func (d *decoder) names(n *yaml.Node, what string) diag.Snippet {
	if n != nil && n.Kind == yaml.SequenceNode {
		return diag.Snippet{Text: strings.Join(d.words(n, what), " "), Pos: d.pos(n)}
	}
	text, _ := d.text(n, what)
	return text
}

func cellNames(block *boardBlock) []string {
	if block == nil {
		return nil
	}
	return strings.Fields(block.keys["cells"].Text)
}

func (d *decoder) resolveBoard(*boardBlock) {}
