shield: { ac_bonus: 2 }
