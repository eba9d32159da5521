<?xml version="1.0" encoding="UTF-8"?>
<collection>
<schema>
  <text><txt1>Ines lent an umbrella to Greta because</txt1><pron>she</pron><txt2>had two.</txt2></text>
  <answers><answer>Ines</answer><answer>Greta</answer></answers>
  <correctAnswer>A</correctAnswer>
</schema>
<schema>
  <text><txt1>Ines lent an umbrella to Greta because</txt1><pron>she</pron><txt2>had none.</txt2></text>
  <answers><answer>Ines</answer><answer>Greta</answer></answers>
  <correctAnswer>B</correctAnswer>
</schema>
<schema>
  <text><txt1>The referee stopped Omar.</txt1><pron>He</pron><txt2>had seen a foul.</txt2></text>
  <answers><answer>The referee</answer><answer>Omar</answer></answers>
  <correctAnswer>A</correctAnswer>
</schema>
<schema>
  <text><txt1>The referee stopped Omar.</txt1><pron>He</pron><txt2>had committed a foul.</txt2></text>
  <answers><answer>The referee</answer><answer>Omar</answer></answers>
  <correctAnswer>B</correctAnswer>
</schema>
<schema>
  <text><txt1>The kite pulled at the string until</txt1><pron>it</pron><txt2>flew off.</txt2></text>
  <answers><answer>The kite</answer><answer>the string</answer></answers>
  <correctAnswer>A</correctAnswer>
</schema>
<schema>
  <text><txt1>The kite pulled at the string until</txt1><pron>it</pron><txt2>snapped.</txt2></text>
  <answers><answer>The kite</answer><answer>the string</answer></answers>
  <correctAnswer>B</correctAnswer>
</schema>
</collection>
