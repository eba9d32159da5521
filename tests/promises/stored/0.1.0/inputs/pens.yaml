name: pens
templates:
  - id: sold
    premise: "{who} sold {quantity} pens."
    slots: {who: [Ana, Bo, Cy, Di]}
