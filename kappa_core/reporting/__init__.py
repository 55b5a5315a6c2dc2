"""From an analysis to what people read: wording, blocks, figures and exports."""
