"""Sentences for the behaviour tests, written and labelled by a language model."""

# A sentence, a paraphrase, and the sentence with its meaning changed.
NEGATED = [
    ("A farmácia abre aos domingos", "Aos domingos a farmácia está aberta", "A farmácia não abre aos domingos"),
    ("O contrato foi assinado ontem", "Assinaram o contrato ontem", "O contrato não foi assinado ontem"),
    ("Eu recebi a encomenda", "Recebi a minha encomenda", "Eu não recebi a encomenda"),
    ("A avó gosta de chá de hortelã", "A avó adora chá de hortelã", "A avó não gosta de chá de hortelã"),
    ("Este remédio causa sono", "Este medicamento provoca sono", "Este remédio nunca causa sono"),
    ("O cartão funciona no exterior", "O cartão funciona no estrangeiro", "O cartão não funciona no exterior"),
]
ANTONYM = [
    ("A sopa do jantar estava quente", "A sopa estava quente ao jantar", "A sopa do jantar estava fria"),
    ("O preço do arroz aumentou este mês", "O preço do arroz subiu este mês", "O preço do arroz diminuiu este mês"),
    ("A janela da sala ficou aberta", "Ficou aberta a janela da sala", "A janela da sala ficou fechada"),
    ("O exame de química foi fácil", "A prova de química foi fácil", "O exame de química foi difícil"),
    ("O clube ganhou a partida", "O clube venceu a partida", "O clube perdeu a partida"),
    ("Quero comprar um carro usado", "Quero adquirir um carro usado", "Quero vender um carro usado"),
]
NUMBER = [
    ("A entrega demora 3 dias úteis", "A entrega leva três dias úteis", "A entrega demora 9 dias úteis"),
    ("O prédio tem doze andares", "O edifício tem 12 andares", "O prédio tem vinte andares"),
    ("A multa é de 150 reais", "O valor da multa é 150 reais", "A multa é de 900 reais"),
    ("Celular com 128 GB de memória", "Telemóvel com 128 GB de memória", "Celular com 256 GB de memória"),
    ("A reunião começa às 14 horas", "A reunião tem início às 14 horas", "A reunião começa às 16 horas"),
    ("Ela comprou dois bilhetes", "Ela comprou 2 ingressos", "Ela comprou cinco bilhetes"),
]
REVERSED = [
    ("O gato perseguiu o rato", "O rato foi perseguido pelo gato", "O rato perseguiu o gato"),
    ("A médica examinou o paciente", "O paciente foi examinado pela médica", "O paciente examinou a médica"),
    ("O banco processou a construtora", "A construtora foi processada pelo banco", "A construtora processou o banco"),
    ("Marta convidou Pedro para jantar", "Marta chamou Pedro para jantar", "Pedro convidou Marta para jantar"),
    ("O professor elogiou o aluno", "O docente elogiou o aluno", "O aluno elogiou o professor"),
    ("A polícia seguiu o ladrão", "A polícia foi atrás do ladrão", "O ladrão seguiu a polícia"),
]
CHANGED = NEGATED + ANTONYM + NUMBER
SENTENCES = [sentence for sentence, _, _ in CHANGED + REVERSED]
